"""The same walk as ``nn.train``, in PyTorch."""

import torch

import reader_core as rc


def hidden_layer(pixels: int, units: int, classes: int) -> torch.nn.Module:
    return torch.nn.Sequential(
        torch.nn.Linear(pixels, units),  # our Dense
        torch.nn.ReLU(),
        torch.nn.Linear(units, classes),
    )


def teach(
    model: torch.nn.Module,
    images: torch.Tensor,
    labels: torch.Tensor,
    epochs: int,
    batch_size: int = 64,
    step_size: float = 0.01,
    lam: float = 1.0,
) -> None:
    n = len(images)
    # PyTorch takes the mean loss, so it walks down J / n, and the penalty's
    # strength is lam / n. `fused` only makes it quicker.
    adam = torch.optim.Adam(model.parameters(), weight_decay=lam / n, fused=True)
    seen = 0
    for _ in range(epochs):
        for rows in torch.randperm(n).split(batch_size):
            left = 1 - seen / (epochs * n)  # the schedule; "lr" is the step size
            adam.param_groups[0]["lr"] = min(1, 2 * left) * step_size
            scores = model(images[rows])  # forward
            loss = torch.nn.functional.cross_entropy(scores, labels[rows])
            adam.zero_grad()
            loss.backward()  # backward
            adam.step()
            seen += len(rows)


if __name__ == "__main__":
    train, test = rc.load_optdigits()
    torch.manual_seed(0)
    model = hidden_layer(64, 100, 10)
    teach(model, torch.tensor(train.images).float(), torch.tensor(train.labels), epochs=20)

    with torch.no_grad():  # only reading, so keep no tape
        guesses = model(torch.tensor(test.images).float()).argmax(dim=1)
    print((guesses.numpy() != test.labels).sum(), "mistakes in", len(test))
    torch.save(model.state_dict(), "reader.pt")  # for load_state_dict to bring back
