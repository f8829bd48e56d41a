// usage: generate [--check] ROOT
// Writes all that follows from the operators' declarations: their entry points, their public headers, their
// names in PyTorch and their table in the manual. With --check it writes nothing, and fails if a file is out
// of date.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "operators/legacy/table.h"
#include "operators/schema/operator.h"

namespace foothill::ops {
namespace {

constexpr const char* kOrigin = "`make generate` writes this file from the declarations in src/operators.";
constexpr std::string_view kConst = "const ";

// llama.cpp includes these, and calls nothing from them. One declares nothing until an operator names it.
constexpr std::array kOtherHeaders = {"aclnn_grouped_matmul_v3", "aclnn_recurrent_gated_delta_rule"};

// Joins the pieces with spaces, into lines that start with `indent` after the first.
std::string Wrap(std::string text, const std::vector<std::string>& pieces, const std::string& indent) {
  constexpr size_t kColumns = 110;
  for (const std::string& piece : pieces) {
    const bool fits = text.size() - (text.rfind('\n') + 1) + 1 + piece.size() <= kColumns;
    text += fmt::format("{}{}{}", !fits ? "\n" : text.ends_with('(') ? "" : " ", fits ? "" : indent, piece);
  }
  return text + "\n";
}

std::vector<std::string> WordsOf(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

std::string Meaning(const Operator& op) {
  return std::string(op.info().meaning) + (op.is_in_place() ? " Here selfRef is both self and out." : "");
}

std::vector<std::string> TorchNames(const Operator& op) {
  return WordsOf(op.is_in_place() ? op.info().in_place_torch_names : op.info().torch_names);
}

// As the vendor declares them.
std::vector<std::string> CParameters(const Operator& op) {
  const std::vector<std::string> odd = WordsOf(op.info().odd_const);
  std::vector<std::string> parameters;
  for (const Parameter& parameter : op.parameters) {
    std::string type = parameter.c_type;
    if (std::ranges::count(odd, parameter.name) +
            std::ranges::count(odd, fmt::format("{}.{}", op.short_name(), parameter.name)) >
        0)
      type = type.starts_with(kConst) ? type.substr(kConst.size()) : fmt::format("{}{}", kConst, type);
    parameters.push_back(fmt::format("{} {}", type, parameter.name));
  }
  return parameters;
}

std::vector<std::string_view> NamesOf(const Operator& op) {
  std::vector<std::string_view> names;
  for (const Parameter& parameter : op.parameters) names.emplace_back(parameter.name);
  return names;
}

// In the order in which a Registration makes the forms.
std::string EntryPoints(const Operator& op) {
  const int form = (op.has_scalar_operand ? 1 : 0) + (!op.is_in_place()                  ? 0
                                                      : op.info().scalar_form != nullptr ? 2
                                                                                         : 1);
  const std::string arguments = fmt::format("({}, {}, {}, ({}), ({}))\n", op.name, op.declaration->name, form,
                                            fmt::join(CParameters(op), ", "), fmt::join(NamesOf(op), ", "));
  return "FH_ENTRY_POINTS" + arguments + (op.info().has_max_workspace ? "FH_MAX_WORKSPACE" + arguments : "");
}

std::string Prototypes(const Operator& op) {
  std::vector<std::string> parameters = CParameters(op);
  for (std::string& parameter : parameters) parameter += ",";
  parameters.insert(parameters.end(), {"uint64_t* workspaceSize,", "aclOpExecutor** executor);"});
  return Wrap("//", WordsOf(Meaning(op)), "// ") +
         Wrap(fmt::format("ACLNN_API aclnnStatus {}GetWorkspaceSize(", op.name), parameters, "    ") +
         (op.info().has_max_workspace
              ? Wrap(fmt::format("ACLNN_API aclnnStatus {}GetMaxWorkspaceSize(", op.name), parameters, "    ")
              : "") +
         Wrap(fmt::format("ACLNN_API aclnnStatus {}(", op.name),
              {"void* workspace,", "uint64_t workspaceSize,", "aclOpExecutor* executor,",
               "aclrtStream stream);"},
              "    ");
}

std::string HeaderName(const Operator& op) {
  const OperatorInfo& info = op.info();
  const char* stated =
      op.has_scalar_operand && info.scalar_header != nullptr ? info.scalar_header : info.header;
  if (stated != nullptr) return fmt::format("{}_{}", info.prefix, stated);
  std::string_view name = op.declaration->name;
  if (name.starts_with("Inplace")) name.remove_prefix(std::string_view("Inplace").size());
  std::string header = info.prefix;
  for (size_t i = 0; i < name.size(); ++i) {
    if (std::isupper(name[i]) != 0 && (i == 0 || std::isupper(name[i - 1]) == 0)) header += '_';
    header += static_cast<char>(std::tolower(name[i]));
  }
  return header;
}

std::string HeaderText(std::string name, const std::string& prototypes) {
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

std::string Row(const Operator& op) {
  std::string rules = Words(op.info().support);
  for (const Parameter& parameter : op.parameters) {
    std::vector<std::string> words = Describe(parameter.rules);
    if (parameter.rules.dtypes && !parameter.rules.is_lacked)
      words.insert(words.begin(), Words(*parameter.rules.dtypes));
    if (!words.empty()) rules += fmt::format(". `{}`: {}", parameter.name, fmt::join(words, "; "));
  }
  const std::vector<std::string> torch_names = TorchNames(op);
  return fmt::format("| `{}({})` | {} | `{}.h` | {} | {} |\n", op.short_name(), fmt::join(NamesOf(op), ", "),
                     torch_names.empty() ? "" : fmt::format("`{}`", fmt::join(torch_names, "`, `")),
                     HeaderName(op), Meaning(op), rules);
}

std::string Reference() {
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
    families[std::filesystem::path(op->declaration->file).stem()] += Row(*op);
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
        "\n## {}\n\n| Operator | In PyTorch | Header | Gives | Dtypes and rules |\n|---|---|---|---|---|\n{}",
        title, rows);
  }
  std::set<std::string> legacy;
  for (const LegacyOperator& row : LegacyOperators()) legacy.insert(row.name);
  return fmt::format(
      "{}\nThe families: {}.\n{}\n## The legacy "
      "path\n\n[`aclopCompileAndExecute`](formats.md#the-legacy-path) serves these {}: `{}`.\n",
      text, fmt::join(links, ", "), tables, legacy.size(), fmt::join(legacy, "`, `"));
}

// By their paths from the root.
std::map<std::string, std::string> Files() {
  std::map<std::string, std::string> prototypes;
  for (const char* header : kOtherHeaders) prototypes[header] = "";
  std::string entry_points = fmt::format("// {}\n", kOrigin);
  std::string torch_names = fmt::format(
      "# {}\n# Each line has an operator, and then the functions of PyTorch for which torch_npu may call "
      "it.\n",
      kOrigin);
  for (const Operator* op : AllOperators()) {
    prototypes[HeaderName(*op)] += Prototypes(*op) + "\n" + op->info().also_declares;
    entry_points += EntryPoints(*op);
    torch_names += op->short_name();
    for (const std::string& name : TorchNames(*op)) torch_names += " " + name;
    torch_names += "\n";
  }
  std::map<std::string, std::string> files = {{"docs/operator-table.md", Reference()},
                                              {"python/foothill_tools/torch_names.txt", torch_names},
                                              {"src/api/aclnn/entry_points.inc", entry_points}};
  for (const auto& [name, text] : prototypes)
    files[fmt::format("include/aclnnop/{}.h", name)] = HeaderText(name, text);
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
  for (const auto& [name, text] : foothill::ops::Files()) {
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
