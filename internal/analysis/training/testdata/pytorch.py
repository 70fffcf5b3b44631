"""Writes pytorch.json: what PyTorch gets, in float64, from the rows and first weights of some scenes.

    python pytorch.py http://localhost:8080 > pytorch.json

Only /api/network is asked of Downhill. The model, the loss, the optimizers and the Hessian are PyTorch's.
"""
import json
import sys
from urllib.parse import quote
from urllib.request import urlopen

import torch
from torch import nn, optim

torch.set_default_dtype(torch.float64)
torch.Tensor.bfloat16 = lambda self: self.clone()  # Muon would otherwise orthogonalize in 16 bits.

STEPS, BATCH = 20, 100
TABLE = "a,b,c,y\n" + "\n".join(f"{i % 7},{i*i % 11},{i/4},{(i % 7)*0.5 - (i*i % 11)/8 + i/16}" for i in range(40))
NETWORKS = [
    "dataset=spiral&layers=16,16&activation=tanh",
    "dataset=moons&layers=7,5,3&activation=relu",
    "dataset=digits&layers=32&activation=tanh",
    "dataset=digits&layers=10&activation=relu",
    "dataset=xor&layers=0",
    "layers=6&activation=tanh&data=" + quote(TABLE),
]


def muon(parameters):
    matrices, biases = [p for p in parameters if p.dim() == 2], [p for p in parameters if p.dim() == 1]
    return [optim.Muon(matrices, lr=0.02, weight_decay=0, adjust_lr_fn="match_rms_adamw"), optim.Adam(biases, lr=0.02)]


RUNS = {
    "gd,lr:0.2": lambda p: [optim.SGD(p, lr=0.2)],
    "nesterov,as:pytorch,lr:0.05,gamma:0.9": lambda p: [optim.SGD(p, lr=0.05, momentum=0.9, nesterov=True)],
    "rmsprop,as:pytorch,lr:0.003": lambda p: [optim.RMSprop(p, lr=0.003)],
    "adadelta,as:pytorch,lr:1": lambda p: [optim.Adadelta(p)],
    f"adam,lr:0.01,batch:{BATCH},sampling:order": lambda p: [optim.Adam(p, lr=0.01)],
    "muon,lr:0.02": muon,
}


def build(start, activation):
    modules = []
    for layer in start["layers"]:
        weights = torch.tensor(layer["weights"], dtype=torch.float64)
        linear = nn.Linear(weights.shape[1], weights.shape[0])
        linear.load_state_dict({"weight": weights, "bias": torch.tensor(layer["biases"])})
        modules += [linear, activation()]
    return nn.Sequential(*modules[:-1])


def reference(link, start, run):
    model = build(start, nn.ReLU if "relu" in link else nn.Tanh)
    X, test_X = (torch.tensor(start[key], dtype=torch.float64) for key in ("inputs", "test_inputs"))
    Y, test_Y = (torch.tensor(start[key]) for key in ("labels", "test_labels"))
    classes = "classes" in start
    loss = nn.CrossEntropyLoss() if classes else lambda output, target: nn.MSELoss()(output[:, 0], target)
    optimizers, batches = RUNS[run](list(model.parameters())), torch.arange(len(Y)).split(BATCH if "batch" in run else len(Y))
    losses = [loss(model(X), Y).item()]
    for step in range(STEPS):
        rows = batches[step % len(batches)]
        model.zero_grad()
        loss(model(X[rows]), Y[rows]).backward()
        for optimizer in optimizers:
            optimizer.step()
        losses.append(loss(model(X), Y).item())
    case = {"link": f"{link}&steps={STEPS}&run={run}", "loss": losses, "test_loss": loss(model(test_X), test_Y).item()}
    if classes:
        case["test_accuracy"] = (model(test_X).argmax(1) == test_Y).double().mean().item()
    if run.startswith("gd") and "layers=32" not in link:
        parameters = list(model.parameters())
        flat = lambda parts: torch.cat([part.flatten() for part in parts])
        gradient = flat(torch.autograd.grad(loss(model(X), Y), parameters, create_graph=True))
        hessian = torch.stack([flat(torch.autograd.grad(g, parameters, retain_graph=True, materialize_grads=True)) for g in gradient])
        case["sharpness"] = torch.linalg.eigvalsh(hessian)[-1].item()
    return case


cases = []
for network in NETWORKS:
    link = "surface=network&" + network
    start = json.load(urlopen(f"{sys.argv[1]}/api/network?{link}"))
    cases += [json.dumps(reference(link, start, run)) for run in RUNS]
print(f'{{"pytorch": "{torch.__version__}", "cases": [\n' + ",\n".join(cases) + "\n]}")
