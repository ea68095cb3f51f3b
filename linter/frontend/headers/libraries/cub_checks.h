#pragma once

#define CubDebug(status) (status)
#define CubDebugExit(status)                                                                       \
  if ((status) != cudaSuccess) {                                                                   \
    exit(1);                                                                                       \
  }
