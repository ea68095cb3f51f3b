// The return is for the failed allocation.
namespace scratch_failed_allocation {
void use(unsigned *);

struct Detector {
  unsigned *counter;

  void detect() {
    const bool ok = cudaMalloc(&counter, 4) == cudaSuccess;
    if (!ok) return;
    use(counter);
    cudaFree(counter);
  }
};
} // namespace scratch_failed_allocation

// The caller gets the buffer.
namespace scratch_kept_on_purpose {
void use(unsigned *);

struct Detector {
  unsigned *counter;

  void detect(unsigned **result) {
    cudaMalloc(&counter, 4);
    use(counter);
    if (result) {
      *result = counter;
      return;
    }
    cudaFree(counter);
  }
};
} // namespace scratch_kept_on_purpose

// A helper gives it back.
namespace scratch_released_by_helper {
bool use(unsigned *);

struct Detector {
  unsigned *counter;

  void release() { cudaFree(counter); }

  void detect() {
    cudaMalloc(&counter, 4);
    const bool isDone = use(counter);
    if (isDone) {
      release();
      return;
    }
    cudaFree(counter);
  }
};
} // namespace scratch_released_by_helper
