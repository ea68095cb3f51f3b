#include "policy/checks.h"
#include "rules/rule.h"
#include "rules/support/causes.h"

namespace cudalint {
namespace {

void checkCopies(Checks &checks, const Trace &trace) {
  for (const ShallowCopy &copy : trace.shallowCopies)
    for (const auto &failure : checks.require(OutlivesOriginal{{trace, copy}}))
      failure
          .report(copy.place,
                  text("this copies a '{0}' that has no copy constructor of its own, so both it "
                       "and the original free {1}",
                       copy.owner->name, nameOf(*copy.held)))
          .callers(copy)
          .note(failure.release->place, "the original frees it here, while the copy still holds it")
          .advice("give it a move constructor that leaves the original empty, and move it");
}

void check(Checks &checks) {
  FaultCauses causes;
  for (const Trace &trace : checks.analysis.traces()) {
    checkCopies(checks, trace);
    llvm::DenseMap<const Object *, llvm::SmallVector<const Release *, 2>> earlier;
    for (const Release &release : trace.releases) {
      if (!release.endsOneObject() || release.object->space == Space::Host ||
          (release.object->space == Space::Unknown && !isCudas(release.allocator)))
        continue;
      for (const Release *first : earlier[release.object])
        for (const auto &failure : checks.require(FreedOnce{{trace, release}, *first}))
          failure
              .report(
                  release.place,
                  text("{0} is freed a second time{1}", nameOf(*release.object), failure.with()),
                  causes.of(*release.object, release.place))
              .callers(release)
              .note(first->place, "first freed here")
              .callers(*first)
              .advice("give it one owner, or set the pointer to null; the second call fails, or "
                      "frees memory that has been reused");
      earlier[release.object].push_back(&release);
    }
  }
}

} // namespace

extern const Rule doubleFree{
    .id = "double-free",
    .summary = "The same memory is freed twice.",
    .why = R"(
A second `cudaFree` fails with error 1, which a later `cudaGetLastError` may blame on an innocent
launch. If the address has been handed out again in between, the call succeeds and frees another
buffer. The usual causes are an alias and a copy of an object that frees in its destructor,
such as the one that `push_back` makes.

It is an error when it happens with the values in the source, and a warning when it needs an input
or a copy or move that nothing in sight makes.
)",
    .bad = R"(
struct Buffer {
  float *data;
  explicit Buffer(int n) { cudaMalloc(&data, n * sizeof(float)); }
  ~Buffer() { cudaFree(data); }
};

void clear(Buffer buffer) { cudaMemset(buffer.data, 0, 256 * sizeof(float)); }

void run() {
  Buffer buffer(256);
  clear(buffer);
}
)",
    .good = R"(
struct Buffer {
  float *data;
  explicit Buffer(int n) { cudaMalloc(&data, n * sizeof(float)); }
  Buffer(const Buffer &) = delete;
  Buffer &operator=(const Buffer &) = delete;
  ~Buffer() { cudaFree(data); }
};

void clear(Buffer &buffer) { cudaMemset(buffer.data, 0, 256 * sizeof(float)); }

void run() {
  Buffer buffer(256);
  clear(buffer);
}
)",
    .fix = R"(
Free each buffer in one place. Delete the copy operations of a class that owns memory, or set the
pointer to `nullptr` after the free.
)",
    .quiet = R"(
- A pointer that is set to `nullptr` after the first free, directly or by a wrapper.
- A pointer that is allocated again between the frees.
- Frees on paths that exclude each other.
)",
    .check = check,
};

} // namespace cudalint
