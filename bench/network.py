"""Times an Adam step on a batch of 32 in PyTorch and in Downhill, turn about, in float64 on one core.

    python bench/network.py

Each figure is the least of several rounds, which a busy machine disturbs least.
"""
import re
import subprocess
import time

import torch
from torch import nn

ROUNDS, STEPS, BATCH = 3, 300, 32
TARGETS = {"2-16-16-2": 10, "64-32-10": 4}

torch.set_num_threads(1)
torch.set_default_dtype(torch.float64)


def in_pytorch(name):
    """Returns the microseconds of a step, with the quicker of the plain and the fused Adam."""
    widths = [int(width) for width in name.split("-")]
    X, Y, times = torch.randn(256, widths[0]), torch.randint(widths[-1], (256,)), []
    for fused in (False, True):
        layers = [module for shape in zip(widths, widths[1:]) for module in (nn.Linear(*shape), nn.Tanh())]
        model = nn.Sequential(*layers[:-1])
        optimizer = torch.optim.Adam(model.parameters(), lr=0.001, fused=fused)
        batches, start = torch.randint(256, (STEPS, BATCH)), time.process_time()
        for rows in batches:
            optimizer.zero_grad()
            nn.functional.cross_entropy(model(X[rows]), Y[rows]).backward()
            optimizer.step()
        times.append(1e6*(time.process_time() - start)/STEPS)
    return min(times)


def in_downhill():
    command = "go test ./internal/analysis/training -run ^$ -bench AdamStep -cpu 1 -benchtime 100x -count 20"
    output = subprocess.run(command.split(), capture_output=True, text=True, check=True).stdout
    return [(name, float(nanoseconds)/1000) for name, nanoseconds in re.findall(r"AdamStep/(\S+)\s+\d+\s+([\d.]+) ns/op", output)]


ours, theirs = [], []
for _ in range(ROUNDS):
    ours += in_downhill()
    theirs += [(name, in_pytorch(name)) for name in TARGETS]
for name, target in TARGETS.items():
    own, other = (min(time for network, time in times if network == name) for times in (ours, theirs))
    verdict = "met" if other/own >= target else "MISSED"
    print(f"{name:10} Downhill {own:5.1f} µs   PyTorch {torch.__version__} {other:5.0f} µs   {other/own:4.1f}×, target {target}×: {verdict}")
