// Correct: the derived owner's pointer arrives whole in the base's, whose deleter is empty.
#include <memory>

struct Plan {
  virtual ~Plan() = default;
};

struct TimedPlan : Plan {
  cudaEvent_t started = nullptr;
  TimedPlan() {
    if (cudaEventCreate(&started) != cudaSuccess)
      abort();
  }
  ~TimedPlan() override { cudaEventDestroy(started); }
};

static std::unique_ptr<Plan> current;

void choosePlan() {
  std::unique_ptr<Plan> made;
  made = std::make_unique<TimedPlan>();
  current = std::move(made);
}
