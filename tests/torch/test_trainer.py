"""The Trainer of transformers tunes a Llama with LoRA in bfloat16, on batches that have no attention mask."""

import peft
import pytest
import torch
import torch_npu  # noqa: F401
import transformers
from architectures import build

STEPS = 6
SENTENCES = torch.randint(3, 300, (8, 12), generator=torch.Generator().manual_seed(0))


def train(device, folder, checkpoint=None):
    """The loss of each step, what the training has added to the weights, and the number of batches that it took."""
    model = build("llama", "cpu")[0].bfloat16()
    model = peft.get_peft_model(model, peft.LoraConfig(task_type="CAUSAL_LM", r=4, target_modules="all-linear"))
    devices = []
    model.register_forward_hook(lambda _, __, result: devices.append(result.logits.device.type))

    def weights():
        return torch.cat([x.detach().cpu().flatten() for x in model.parameters() if x.requires_grad])

    settings = transformers.TrainingArguments(
        folder,
        use_cpu=device == "cpu",
        bf16=True,
        max_steps=STEPS,
        save_steps=STEPS // 2,
        logging_steps=1,
        learning_rate=3e-3,
        per_device_train_batch_size=4,
        disable_tqdm=True,
    )
    before = weights()
    trainer = transformers.Trainer(model, settings, train_dataset=[{"input_ids": x, "labels": x} for x in SENTENCES])
    trainer.train(resume_from_checkpoint=checkpoint)
    assert set(devices) == {device}
    return [line["loss"] for line in trainer.state.log_history if "loss" in line], weights() - before, len(devices)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("checkpoints")


@pytest.fixture(scope="module")
def whole_run(folder):
    return train("npu", folder)


def test_it_learns_as_on_the_cpu(whole_run, tmp_path):
    (losses, change, _), (wanted_losses, wanted_change, _) = whole_run, train("cpu", tmp_path)
    assert len(losses) == STEPS and sum(losses[-2:]) < sum(losses[:2]) - 0.1
    assert losses == pytest.approx(wanted_losses, abs=2e-3)
    # Adam takes a whole step where a gradient is only a rounding error, so the weights differ by about 7%.
    assert (change - wanted_change).norm() < 0.15 * wanted_change.norm()


def test_a_resumed_run_ends_with_the_same_bits(whole_run, folder, tmp_path):
    losses, change, batches = train("npu", tmp_path, str(folder / f"checkpoint-{STEPS // 2}"))
    assert batches == STEPS // 2
    assert losses == whole_run[0] and torch.equal(change, whole_run[1])
