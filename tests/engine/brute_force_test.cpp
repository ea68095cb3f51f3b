// Generated kernels are run thread by thread here, and the engine must agree with what happened.
#include "engine/deciding.h"
#include "support/random_code.h"

#include <map>
#include <set>

namespace cudalint {
namespace {

constexpr unsigned kernelsForEachSeed = 60;

using Key = std::array<int64_t, 3>;

Key keyOf(const ThreadState &state) { return {state.block, state.y, state.x}; }
Key keyOf(const Thread &thread) {
  return {static_cast<int64_t>(thread.block[0]), static_cast<int64_t>(thread.thread[1]),
          static_cast<int64_t>(thread.thread[0])};
}

/// For each element, the threads that touch it.
using Touches = std::map<int64_t, std::set<Key>>;

struct Access {
  Expression guard, index;

  Touches run(const RandomCode &code) const {
    Touches touches;
    code.forEachThreadAndIteration([&](const ThreadState &state) {
      if (guard.valueIn(state) != 0)
        touches[index.valueIn(state)].insert(keyOf(state));
    });
    return touches;
  }
};

class BruteForce : public Deciding, public testing::WithParamInterface<unsigned> {
protected:
  RandomCode code{GetParam()};
};

TEST_P(BruteForce, AnOverrunIsReportedExactlyWhenAThreadOverruns) {
  struct Case {
    std::string source;
    Touches outside;
  };
  std::map<std::string, Case> cases;
  std::string source;
  for (unsigned number = 0; number < kernelsForEachSeed; ++number) {
    code.nextLaunch();
    const Access write{code.guard(), code.index(static_cast<unsigned>(code.between(0, 3)))};
    Touches touches = write.run(code);
    // A size at the very edge is where a mistake would show.
    const int64_t size =
        std::max<int64_t>((touches.empty() ? 0 : touches.rbegin()->first) + code.between(-1, 2), 1);
    std::erase_if(touches,
                  [&](const auto &touch) { return touch.first >= 0 && touch.first < size; });
    const std::string name = "kernel" + std::to_string(number);
    cases[name] = {"__global__ void " + name + "(int *a) {\n" + code.kernelPrologue() + "if (" +
                       write.guard.text + ") a[" + write.index.text + "] = 1; } }\n" + "void run" +
                       name + "() { int *a; cudaMalloc(&a, " + std::to_string(size) +
                       " * sizeof(int));\n" + name + code.configuration() + "(a); }\n",
                   touches};
    source += cases[name].source;
  }

  analyse(source);
  std::set<std::string> reported;
  for (const auto &[name, decision] : decideByKernel<InBounds>()) {
    if (std::holds_alternative<Holds>(decision.verdict))
      continue;
    ASSERT_TRUE(decision.isClearFailure()) << cases[name].source;
    const Witness &witness = decision.failure()->witness;
    reported.insert(name);
    EXPECT_THAT(cases[name].outside[static_cast<int64_t>(witness.offset.value_or(0)) / 4],
                testing::Contains(keyOf(witness.threads[0])))
        << cases[name].source;
  }
  for (const auto &[name, made] : cases)
    EXPECT_EQ(reported.contains(name), !made.outside.empty()) << made.source;
  EXPECT_GT(reported.size(), kernelsForEachSeed / 5);
  EXPECT_LT(reported.size(), kernelsForEachSeed * 4 / 5);
}

bool haveTwoThreadsOfOneBlock(const std::set<Key> &first, const std::set<Key> &second) {
  return std::ranges::any_of(first, [&](const Key &one) {
    return std::ranges::any_of(
        second, [&](const Key &other) { return one[0] == other[0] && one != other; });
  });
}

TEST_P(BruteForce, EveryReportedPairOfThreadsCollides) {
  constexpr int64_t slots = 512;
  struct Case {
    std::string source;
    Touches writes, reads;
    bool hasBarriers = false;
  };
  std::map<std::string, Case> cases;
  std::string source;
  for (unsigned number = 0; number < kernelsForEachSeed; ++number) {
    code.nextLaunch();
    // Each thread writes a slot of its own, so every race is between a write and a read.
    const Access write{
        code.guard(),
        {"y * " + std::to_string(code.width) + " + x",
         [width = code.width](const ThreadState &state) { return (state.y * width) + state.x; }}};
    const Access read{code.guard(), code.index(static_cast<unsigned>(code.between(0, 2)))};
    const bool hasBarriers = code.between(0, 3) == 0;
    const std::string barrier = hasBarriers ? "__syncthreads();\n" : "";
    const std::string name = "kernel" + std::to_string(number);
    cases[name] = {"__global__ void " + name + "() { __shared__ int s[" + std::to_string(slots) +
                       "]; int sum = 0;\n" + code.kernelPrologue() + "if (" + write.guard.text +
                       ") s[" + write.index.text + "] = turn;\n" + barrier + "if (" +
                       read.guard.text + ") sum += s[" + read.index.text + "];\n" + barrier +
                       "} }\n" + "void run" + name + "() { " + name + code.configuration() +
                       "(); }\n",
                   write.run(code), read.run(code), hasBarriers};
    source += cases[name].source;
  }

  std::set<std::string> reported;
  analyse(source);
  for (const auto &[name, decision] : decideByKernel<SharedRaceFree>()) {
    if (!decision.isClearFailure())
      continue;
    Case &made = cases[name];
    SCOPED_TRACE(made.source);
    reported.insert(name);
    const Witness &witness = decision.failure()->witness;
    const std::array steps{decision.fault.earlier, decision.fault.later};
    const auto element = static_cast<int64_t>(witness.offset.value_or(-4)) / 4;
    EXPECT_FALSE(made.hasBarriers);
    EXPECT_NE(steps[0]->writes(), steps[1]->writes());
    EXPECT_TRUE(haveTwoThreadsOfOneBlock({keyOf(witness.threads[0])}, {keyOf(witness.threads[1])}));
    for (const auto [step, thread] : llvm::zip_equal(steps, witness.threads))
      EXPECT_THAT((step->writes() ? made.writes : made.reads)[element],
                  testing::Contains(keyOf(thread)));
  }

  // Only the first and the last block are played, so a race is promised for the first alone.
  for (auto &[name, made] : cases)
    for (auto &[element, writers] : made.writes) {
      std::erase_if(writers, [](const Key &thread) { return thread[0] != 0; });
      if (!made.hasBarriers && haveTwoThreadsOfOneBlock(writers, made.reads[element])) {
        EXPECT_TRUE(reported.contains(name)) << made.source;
        break;
      }
    }
  EXPECT_GT(reported.size(), kernelsForEachSeed / 5);
}

INSTANTIATE_TEST_SUITE_P(Seeds, BruteForce, testing::Values(1, 2, 3, 4));

} // namespace
} // namespace cudalint
