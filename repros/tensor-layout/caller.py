"""Hands one column of a table to the operator in the library that the argument names."""

import sys

import torch


def main() -> int:
    torch.ops.load_library(sys.argv[1])
    table = torch.tensor([[7, 0]] * 256, dtype=torch.int32).cuda()
    out = torch.zeros(256, dtype=torch.int32).cuda()
    torch.ops.repro.add(out, table[:, 0])
    wrong = int((out.cpu() != 7).sum())
    if wrong:
        print(f"no error reported, yet {wrong} of 256 values are wrong")
        return 2
    print("no error reported, and all 256 values are right")
    return 0


sys.exit(main())
