// A case is a source file named RULE.safe|unsafe.TOPIC.txt, in which [-this-] is what the fixes
// take out and {+this+} what they put in. "// stays" marks a finding that must get no fix.
#include "support/sandbox.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/Program.h>

#include <set>

namespace cudalint {
namespace {

std::string withoutPassages(llvm::StringRef text, llvm::StringRef open, llvm::StringRef close,
                            bool keepsContents) {
  std::string result;
  while (!text.empty()) {
    const auto [plain, rest] = text.split(open);
    const auto [contents, after] = rest.split(close);
    result += (plain + (keepsContents ? contents : "")).str();
    text = after;
  }
  return result;
}

std::string version(llvm::StringRef marked, bool isFixed) {
  return withoutPassages(withoutPassages(marked, "[-", "-]", !isFixed), "{+", "+}", isFixed);
}

std::set<std::string> rulesIn(const Outcome &outcome) {
  std::set<std::string> rules;
  for (const PrintedFinding &finding : outcome.findings())
    rules.insert(finding.rule);
  return rules;
}

class EachFix : public testing::TestWithParam<std::string>, protected Sandbox {
protected:
  void SetUp() override {
    write("check.cuh", contentsOf(repositoryPath("testdata/check.cuh")));
    write(".cudalint.yaml", "rules: {" + rule + ": on}\n");
  }

  const std::string rule = GetParam().substr(0, GetParam().find('.'));
  const bool isSafe = llvm::StringRef(GetParam()).contains(".safe.");
  const std::string fix =
      "a.cu --all --select " + rule + (isSafe ? " --fix" : " --fix --unsafe-fixes");
  const std::string marked = contentsOf(repositoryPath("tests/fixes/cases/" + GetParam()));
  const std::string before = version(marked, /*isFixed=*/false);
  const std::string after = version(marked, /*isFixed=*/true);
};

TEST_P(EachFix, CuresItsFindingAndCausesNoOther) {
  write("a.cu", before);
  const Outcome original = lint("a.cu --all");
  ASSERT_THAT(original.places(rule), Not(IsEmpty())) << original.err;
  if (!isSafe) {
    lint("a.cu --fix --select " + rule);
    ASSERT_EQ(contentsOf(path("a.cu")), before) << "an unsafe fix was applied unasked";
  }
  const Outcome fixed = lint(fix + " --verbose");
  EXPECT_EQ(contentsOf(path("a.cu")), after);
  EXPECT_THAT(fixed.err, Not(HasSubstr("compile errors")));
  Strings staying;
  for (const auto &[index, line] : llvm::enumerate(linesOf(after)))
    if (line.ends_with("// stays"))
      staying.push_back("a.cu:" + std::to_string(index + 1));
  EXPECT_EQ(fixed.places(), staying) << fixed.out;
  EXPECT_THAT(rulesIn(lint("a.cu --all")), testing::IsSubsetOf(rulesIn(original)));
}

TEST_P(EachFix, CompilesWithNvcc) {
  if (!llvm::sys::findProgramByName("nvcc"))
    GTEST_SKIP() << "there is no nvcc";
  write("a.cu", before);
  const Outcome outcome = shell("cudalint " + fix + "; nvcc -c a.cu");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

INSTANTIATE_TEST_SUITE_P(Fixes, EachFix,
                         testing::ValuesIn(filesUnder(repositoryPath("tests/fixes/cases"))),
                         [](const auto &each) {
                           std::string name = llvm::StringRef(each.param).rsplit('.').first.str();
                           std::ranges::replace_if(name, ispunct, '_');
                           return name;
                         });

TEST(Fixes, AnExtensionGetsTheCheckOfPyTorch) {
  const std::string marked = R"({+#include <c10/cuda/CUDAException.h>
+}#include <torch/extension.h>
__global__ void idle() {}
void run() {
  idle<<<1, 1>>>();{+
  C10_CUDA_KERNEL_LAUNCH_CHECK();+}
}
)";
  const Sandbox sandbox;
  sandbox.write("a.cu", version(marked, /*isFixed=*/false));
  EXPECT_EQ(sandbox.lint("--fix --select unchecked-launch").status, 0);
  EXPECT_EQ(contentsOf(sandbox.path("a.cu")), version(marked, /*isFixed=*/true));
}

TEST(Fixes, AnOperatorChecksItsLimitsForEachTypeAndSkipsAnEmptyLaunch) {
  const std::string marked = R"(#include <torch/extension.h>
template <typename T> __global__ void fill(T *rows, int width) { rows[threadIdx.x] = width; }
void run(at::Tensor x) {
  const dim3 grid(1, x.size(0));
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "fill", [&] {
{+    TORCH_CHECK(x.size(1) * sizeof(scalar_t) <= 49152, "fill: too much shared memory");
    TORCH_CHECK(grid.y <= 65535, "fill: too many blocks in the grid's y");
+}    fill<<<grid, 32, x.size(1) * sizeof(scalar_t)>>>(x.data_ptr<scalar_t>(), x.size(1));
  });
}
void ragged(at::Tensor x, at::Tensor ends) {
  const int64_t total = ends.item<int64_t>();
  {+if ((total + 31) / 32 > 0) +}fill<<<(total + 31) / 32, 32>>>(x.data_ptr<float>(), 1);
}
)";
  const Sandbox sandbox;
  sandbox.write("a.cu", version(marked, /*isFixed=*/false));
  EXPECT_EQ(sandbox.lint("--fix --unsafe-fixes --select invalid-launch-config").status, 0);
  EXPECT_EQ(contentsOf(sandbox.path("a.cu")), version(marked, /*isFixed=*/true));
  EXPECT_THAT(sandbox.lint("--contracts").out, Not(HasSubstr("<=")));
}

} // namespace
} // namespace cudalint
