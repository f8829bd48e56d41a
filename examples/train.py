import torch  # It loads torch_npu by itself.

torch.manual_seed(0)
model = torch.nn.Linear(2, 1).to("npu")
optimizer = torch.optim.SGD(model.parameters(), lr=0.2)
for _ in range(100):
    x = torch.randn(64, 2, device="npu")
    loss = torch.nn.functional.mse_loss(model(x), 3 * x[:, :1] - 2 * x[:, 1:])
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
print(model.weight.detach())
