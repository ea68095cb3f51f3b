// Each of the four verdicts, with what it carries.
#include "engine/deciding.h"

namespace cudalint {
namespace {

class Answers : public Deciding {
protected:
  /// The verdict on the last access of a kernel with this body, launched by this host code.
  Verdict boundsOf(const std::string &body, const std::string &host) {
    analyse("__global__ void k(int *a, int n) {\n"
            "  const int i = blockIdx.x * blockDim.x + threadIdx.x;\n  " +
            body + "\n}\n" + host);
    return decideByKernel<InBounds>().back().second.verdict;
  }

  const std::string thousand =
      "void run() { int *a; cudaMalloc(&a, 4000); k<<<4, 256>>>(a, 1000); }";
  const std::string anySize = "void run(int n) { int *a; cudaMalloc(&a, n * sizeof(int)); k<<<(n + "
                              "255) / 256, 256>>>(a, n); }";
};

TEST_F(Answers, KnownSizesGiveAProof) {
  EXPECT_TRUE(std::get<Holds>(boundsOf("if (i < n) a[i] = 1;", thousand)).isProved);
}

TEST_F(Answers, AnInputIsOnlyTried) {
  EXPECT_FALSE(std::get<Holds>(boundsOf("if (i < n) a[i] = 1;", anySize)).isProved);
}

TEST_F(Answers, AFailureHasAWitnessThatStandsAlone) {
  const Fails fails = std::get<Fails>(boundsOf("if (i <= n) a[i] = 1;", anySize));
  EXPECT_EQ(fails.gravest(), Circumstance::TakesInput);
  const Witness &witness = fails.witness;
  ASSERT_EQ(witness.inputs.size(), 1U);
  EXPECT_EQ(witness.inputs[0].name, "n");
  EXPECT_TRUE(witness.inputs[0].value == 1000);
  EXPECT_TRUE((witness.grid == Triple{4, 1, 1} && witness.block == Triple{256, 1, 1}));
  EXPECT_TRUE((witness.threads == std::vector<Thread>{{{3, 0, 0}, {232, 0, 0}}}));
  EXPECT_TRUE(witness.offset == 4000 && witness.size == 4000);
}

TEST_F(Answers, TheSourcesOwnValuesNeedNoCircumstance) {
  const Fails fails = std::get<Fails>(boundsOf("a[i] = 1;", thousand));
  EXPECT_EQ(fails.gravest(), std::nullopt);
  EXPECT_TRUE(fails.witness.inputs.empty());
}

TEST_F(Answers, ACallersBufferIsANeed) {
  const Verdict verdict =
      boundsOf("if (i < n) a[i] = 1;", "void run(int *cells, int n) { k<<<4, 256>>>(cells, n); }");
  EXPECT_EQ(std::get<Needs>(verdict).condition, "'cells' is long enough");
}

TEST_F(Answers, AnUnknownHasAReasonAndAPlace) {
  const Unknown unknown = std::get<Unknown>(boundsOf("if (i < n) a[a[i]] = 1;", thousand));
  EXPECT_EQ(unknown.reason, Reason::DataIndex);
  EXPECT_EQ(unknown.place.text(), "a[a[i]]");
}

TEST_F(Answers, ATestOfDataIsNoProof) {
  const Verdict verdict = boundsOf("if (i < n && a[i] > 0) a[i + 1] = 1;", thousand);
  EXPECT_EQ(std::get<Fails>(verdict).gravest(), Circumstance::DataTest);
}

} // namespace
} // namespace cudalint
