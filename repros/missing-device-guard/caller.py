"""Hands a tensor on the last GPU to the operator in the library that the argument names."""

import sys

import torch


def main() -> int:
    torch.ops.load_library(sys.argv[1])
    gpus = torch.cuda.device_count()
    if gpus < 2:
        print("the fault was not run: it needs two GPUs, and this machine has only one")
    out = torch.zeros(256, dtype=torch.int32).to(f"cuda:{gpus - 1}")
    torch.ops.repro.fill(out)
    wrong = int((out.cpu() != 7).sum())
    if wrong:
        print(f"no error reported, yet {wrong} of 256 values are wrong")
        return 2
    print("no error reported, and all 256 values are right")
    return 0


sys.exit(main())
