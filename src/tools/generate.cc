// usage: generate [--check] ROOT
// Writes the operators' public headers, and their table in the manual, from their declarations. With --check
// it writes nothing, and fails if a file is out of date.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <sstream>

#include "operators/schema/operator.h"

namespace foothill::ops {
namespace {

constexpr const char* kOrigin = "`make generate` writes this file from the declarations in src/operators.";
constexpr std::string_view kConst = "const ";

// llama.cpp includes these, and calls nothing from them. One declares nothing until an operator names it.
constexpr std::array kOtherHeaders = {"aclnn_ger", "aclnn_grouped_matmul_v3",
                                      "aclnn_recurrent_gated_delta_rule", "aclnn_sum"};

// Joins the pieces with spaces, into lines that start with `indent` after the first.
std::string Wrap(std::string text, const std::vector<std::string>& pieces, const std::string& indent) {
  constexpr size_t kColumns = 110;
  for (const std::string& piece : pieces) {
    const bool fits = text.size() - (text.rfind('\n') + 1) + 1 + piece.size() <= kColumns;
    text += fmt::format("{}{}{}", !fits ? "\n" : text.ends_with('(') ? "" : " ", fits ? "" : indent, piece);
  }
  return text + "\n";
}

std::string Meaning(const OperatorInfo& about) {
  return std::string(about.meaning) + (about.is_in_place ? " Here selfRef is both self and out." : "");
}

std::string Prototypes(const Operator& op) {
  std::istringstream meaning(Meaning(op.about));
  std::vector<std::string> parameters;
  for (const Parameter& parameter : op.parameters) {
    std::string type = parameter.c_type;
    if (fmt::format(" {} ", op.about.odd_const).find(fmt::format(" {} ", parameter.name)) !=
        std::string::npos)
      type.starts_with(kConst) ? type.erase(0, kConst.size()) : type.insert(0, kConst);
    parameters.push_back(fmt::format("{} {},", type, parameter.name));
  }
  parameters.insert(parameters.end(), {"uint64_t* workspaceSize,", "aclOpExecutor** executor);"});
  return Wrap("//", {std::istream_iterator<std::string>(meaning), {}}, "// ") +
         Wrap(fmt::format("ACLNN_API aclnnStatus {}GetWorkspaceSize(", op.name), parameters, "    ") +
         Wrap(fmt::format("ACLNN_API aclnnStatus {}(", op.name),
              {"void* workspace,", "uint64_t workspaceSize,", "aclOpExecutor* executor,",
               "aclrtStream stream);"},
              "    ");
}

std::string HeaderName(const Operator& op) { return fmt::format("{}_{}", op.prefix(), op.about.header); }

std::string Header(std::string name, const std::string& prototypes) {
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::toupper(c); });
  return fmt::format(R"(// {0}
#ifndef FOOTHILL_ACLNNOP_{1}_H_
#define FOOTHILL_ACLNNOP_{1}_H_

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

extern "C" {{

{2}}}  // extern "C"

#endif  // FOOTHILL_ACLNNOP_{1}_H_
)",
                     kOrigin, name, prototypes);
}

const std::array<std::pair<const char*, DTypeSet>, 5> kGroups = {{{"integers", kIntegers},
                                                                  {"wide unsigned", kWideUnsigned},
                                                                  {"floats", kFloats},
                                                                  {"8-bit floats", kFloat8},
                                                                  {"complex", kComplex}}};

std::string Words(DTypeSet dtypes) {
  std::vector<std::string> words;
  for (const auto& [name, group] : kGroups) {
    if (!(group - dtypes).empty()) continue;
    words.emplace_back(name);
    dtypes = dtypes - group;
  }
  if (!dtypes.empty()) words.push_back(ToString(dtypes));
  return fmt::to_string(fmt::join(words, ", "));
}

// What the A2 takes, and then how the others differ.
std::string Words(const Support& support) {
  const DTypeSet usual = support.On(Profile::kA2);
  std::vector<std::string> sentences = {Words(usual)};
  for (const auto& [name, chip] :
       {std::pair("910", Profile::k910), {"310P", Profile::k310P}, {"950", Profile::k950}}) {
    const DTypeSet dtypes = support.On(chip);
    if (support.is_unlisted[Support::LineOf(chip)]) sentences.push_back(fmt::format("{}: not listed", name));
    if (!(usual - dtypes).empty())
      sentences.push_back(
          fmt::format("{}: {}", name, dtypes.empty() ? "lacks it" : "no " + Words(usual - dtypes)));
    if (!(dtypes - usual).empty())
      sentences.push_back(fmt::format("{}: also {}", name, Words(dtypes - usual)));
  }
  if (const DTypeSet unlisted = support.tolerated - support.by_default; !unlisted.empty())
    sentences.push_back("Not listed: " + Words(unlisted));
  if (!support.unimplemented.empty()) sentences.push_back("Foothill lacks " + Words(support.unimplemented));
  if (support.casts != Casts::kNever)
    sentences.emplace_back(support.casts == Casts::kAlways ? "Casts" : "May cast");
  if (support.most_axes > kMaxRank) sentences.push_back(fmt::format("Up to {} axes", support.most_axes));
  return fmt::to_string(fmt::join(sentences, ". "));
}

using TorchNames = std::map<std::string_view, std::vector<std::string>>;

TorchNames ReadTorchNames(const std::filesystem::path& root) {
  TorchNames names;
  std::ifstream file(root / "python/foothill/torch_names.txt");
  for (std::string line, first; std::getline(file, line);) {
    std::istringstream words(line);
    if (words >> first && first != "#")
      names[FindOperator(first).short_name()] = {std::istream_iterator<std::string>(words), {}};
  }
  return names;
}

std::string Row(const Operator& op, const std::vector<std::string>& torch_names) {
  std::vector<std::string_view> names;
  std::string dtypes = Words(op.about.support);
  for (const Parameter& parameter : op.parameters) {
    names.emplace_back(parameter.name);
    if (parameter.support) dtypes += fmt::format(". `{}`: {}", parameter.name, Words(*parameter.support));
  }
  return fmt::format("| `{}({})` | {} | `{}.h` | {} | {} |\n", op.short_name(), fmt::join(names, ", "),
                     torch_names.empty() ? "" : fmt::format("`{}`", fmt::join(torch_names, "`, `")),
                     HeaderName(op), Meaning(op.about), dtypes);
}

std::string Reference(TorchNames torch_names) {
  std::string text = fmt::format(
      "<!-- {} -->\n# All operators\n\nThere are {}. To find one by its name in PyTorch, search this page or "
      "run "
      "`foothill operators NAME`. PyTorch\nsplits some functions before `torch_npu` sees them: `linear` "
      "arrives as "
      "`addmm`, for one.\n\nThe dtypes are those of the A2 and A3, followed by how other lines "
      "differ. [operators.md](operators.md#dtypes) has the rules.\n\n",
      kOrigin, AllOperators().size());
  for (const auto& [name, group] : kGroups) text += fmt::format("- *{}*: {}\n", name, ToString(group));
  std::map<std::string, std::string> families;
  for (const Operator* op : AllOperators())
    families[std::filesystem::path(op->file).stem()] += Row(*op, torch_names[op->short_name()]);
  std::vector<std::string> links;
  std::string tables;
  for (const auto& [stem, rows] : families) {
    std::string title = stem;
    std::string anchor = stem;
    std::ranges::replace(title, '_', ' ');
    std::ranges::replace(anchor, '_', '-');
    title[0] = static_cast<char>(std::toupper(title[0]));
    links.push_back(fmt::format("[{}](#{})", title, anchor));
    tables += fmt::format(
        "\n## {}\n\n| Operator | In PyTorch | Header | Gives | Dtypes |\n|---|---|---|---|---|\n{}", title,
        rows);
  }
  return fmt::format("{}\nThe families: {}.\n{}", text, fmt::join(links, ", "), tables);
}

// By their paths from the root.
std::map<std::string, std::string> Files(const std::filesystem::path& root) {
  std::map<std::string, std::string> prototypes;
  for (const char* header : kOtherHeaders) prototypes[header] = "";
  for (const Operator* op : AllOperators())
    prototypes[HeaderName(*op)] += Prototypes(*op) + "\n" + op->about.also_declares;
  std::map<std::string, std::string> files = {{"docs/operator-table.md", Reference(ReadTorchNames(root))}};
  for (const auto& [name, text] : prototypes)
    files[fmt::format("include/aclnnop/{}.h", name)] = Header(name, text);
  return files;
}

}  // namespace
}  // namespace foothill::ops

int main(int argc, char** argv) {
  const bool only_checks = argc == 3 && argv[1] == std::string_view("--check");
  if (argc != 2 && !only_checks) {
    fmt::print(stderr, "usage: generate [--check] ROOT\n");
    return 2;
  }
  int status = 0;
  const std::filesystem::path root = argv[argc - 1];
  for (const auto& [name, text] : foothill::ops::Files(root)) {
    const std::filesystem::path path = root / name;
    std::ostringstream present;
    present << std::ifstream(path).rdbuf();
    if (present.str() == text || (!only_checks && std::ofstream(path) << text << std::flush)) continue;
    fmt::print(stderr, "{} {}\n", name,
               only_checks ? "is out of date; run `make generate`" : "cannot be written");
    status = 1;
  }
  return status;
}
