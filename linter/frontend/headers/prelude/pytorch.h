#pragma clang system_header

#include "../followed/torch/torch.h"
