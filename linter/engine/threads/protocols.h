// Threads that wait for each other through memory: locks, flags, tickets and counters. By CUDA's
// memory model an atomic orders nothing but itself, so each of them needs a fence.
#pragma once

#include "engine/obligations.h"

namespace cudalint {

bool isSameElement(const Step &one, const Step &other);
/// The step with which the loop at an index waits for another thread to change one element, or
/// null.
const Step *spinIn(llvm::ArrayRef<Step> steps, size_t loop);

/// Whether an atomic follows the write that may announce it, with no fence for other blocks before.
bool isAnnouncedUnfenced(llvm::ArrayRef<Step> steps, const Step &write);

/// The first fence that may hand data from one block to another, or null.
const Step *fenceBetweenBlocks(llvm::ArrayRef<Step> steps);

/// Whether one of two threads of a block may learn through memory that the other is done. With no
/// such signal, a fence orders nothing.
bool mayAwaitSignal(Terms &terms, llvm::ArrayRef<Step> steps, const Step &first,
                    const Step &second);

/// How two conflicting accesses stand to the kernel's own means of taking turns.
enum class Turns : uint8_t { None, Unclear, LackFence };
Turns turnsBetween(llvm::ArrayRef<Step> steps, const Step &first, const Step &second,
                   bool isAcrossBlocks);

/// Whether a read is meant to meet atomics: it polls, or it spares or starts the one after it.
bool expectsAtomics(llvm::ArrayRef<Step> steps, const Step &read);

/// A counter that blocks wait on, and a step that sets it back while others may still be waiting.
std::optional<Race> resetWhileAwaited(llvm::ArrayRef<Step> steps);

} // namespace cudalint
