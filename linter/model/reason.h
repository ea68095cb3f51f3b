#pragma once

#include <cstdint>

namespace cudalint {

/// Why a question has no answer. `policy/reasons.cpp` words each for the user.
enum class Reason : uint8_t {
  None,

  // Code that was not read, or not followed.
  ParseError,
  LostKernel,
  LostLaunch,
  UnreadCode,
  NotInstantiated,
  MadeUpArguments,
  MissingBody,
  MissingKernel,
  IndirectCall,
  Callback,
  Recursion,
  UnmodelledCode,
  InlinePtx,
  LaunchFromKernel,

  // Budgets.
  HostBudget,
  KernelBudget,
  LaunchBudget,
  InstantiationBudget,
  ReplayBudget,
  SearchBudget,

  // Values that are not known.
  NoLaunch,
  UnreachedLaunch,
  UnknownPointer,
  UnknownSize,
  DataIndex,
  HardCondition,
  EscapedBuffer,
  UnknownValue,
  UnknownBlock,
  DataTest,
  OwnProtocol,
  UnseenEffect,
  CallersChoose,
  UnrelatedInputs,
  UncheckedLimit,
  UnknownFill,
};

} // namespace cudalint
