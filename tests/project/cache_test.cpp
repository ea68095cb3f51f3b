#include "project/cache/cache.h"
#include "project/files/unsaved_files.h"
#include "support/sandbox.h"

#include <random>
#include <thread>

namespace cudalint {
namespace {

using namespace std::chrono_literals;

constexpr const char *limitedKernel =
    "#include <assert.h>\n__global__ void verify(const int *flag) {\n"
    "#if LIMIT > 1\nassert(*flag);\n#endif\n}\n";

class Caching : public testing::Test, protected Sandbox {
protected:
  void SetUp() override { write("a.cu", std::string("#include <limit.h>\n") + limitedKernel); }

  /// Lints until the result comes from the cache, which ignores files that were just written.
  Outcome lintFromCache(const std::string &command = "cudalint -v a.cu") {
    Outcome outcome;
    for (int tries = 0; tries < 50 && outcome.err.find("from the cache") == std::string::npos;
         ++tries) {
      std::this_thread::sleep_for(30ms);
      outcome = shell(command);
    }
    EXPECT_THAT(outcome.err, HasSubstr("from the cache"));
    return outcome;
  }

  void expectNoticed(const std::string &change, const std::string &command = "cudalint -v a.cu") {
    EXPECT_EQ(lintFromCache(command).out, "");
    const Outcome changed = shell(change + "\n" + command);
    EXPECT_EQ(changed.findings().size(), 1U) << changed.err;
    EXPECT_EQ(lintFromCache(command).out, changed.out);
  }
};

TEST_F(Caching, NoticesAChangeToTheOpeningThatFilesShared) {
  write("limit.h", "#define LIMIT 1\n");
  for (const char *name : {"a.cu", "b.cu"})
    write(name, "#include \"limit.h\"\n__global__ void idle() {}\n");
  write("c.cu", std::string("#include \"limit.h\"\n") + limitedKernel);
  expectNoticed("echo '#define LIMIT 2' > limit.h", "cudalint -v -j1 .");
}

TEST_F(Caching, NoticesAHeaderThatKeepsItsSizeAndTime) {
  write("limit.h", "#define LIMIT 1\n");
  expectNoticed("cp -p limit.h ../old; echo '#define LIMIT 2' >limit.h; touch -r ../old limit.h");
}

TEST_F(Caching, NoticesASystemHeader) {
  write("../system/limit.h", "#define LIMIT 1\n");
  expectNoticed("echo '#define LIMIT 2' >../system/limit.h", "cudalint -v -- -isystem ../system");
}

TEST_F(Caching, NoticesAHeaderThatWasPrecompiled) {
  write("a.cu", limitedKernel);
  write("../system/vector", "#include_next <vector>\n");
  expectNoticed("echo '#define LIMIT 2' >>../system/vector",
                "XDG_CACHE_HOME=$PWD/.cache CPLUS_INCLUDE_PATH=$PWD/../system cudalint -v");
}

TEST_F(Caching, NoticesAHeaderThatShadowsAPrecompiledOne) {
  write("a.cu", limitedKernel);
  write("../system/bits/unrelated", "");
  expectNoticed("printf '#include_next <bits/stl_vector.h>\\n#define LIMIT 2' "
                ">../system/bits/stl_vector.h",
                "XDG_CACHE_HOME=$PWD/.cache CPLUS_INCLUDE_PATH=$PWD/../system cudalint -v");
}

TEST_F(Caching, NoticesAHeaderThatShadowsAnother) {
  write("../second/limit.h", "#define LIMIT 1\n");
  expectNoticed("mkdir ../first; echo '#define LIMIT 2' >../first/limit.h",
                "cudalint -v -- -I../first -I../second");
}

TEST_F(Caching, NoticesAHeaderThatWasMissing) {
  expectNoticed("mkdir -p far/away; echo '#define LIMIT 2' >far/away/limit.h");
}

TEST_F(Caching, NoticesFlags) {
  expectNoticed("echo -DLIMIT=2 >flags", "touch flags; cudalint -v -- @flags");
}

TEST_F(Caching, NoticesTheEnvironmentsIncludePath) {
  write("../system/limit.h", "#define LIMIT 2\n");
  EXPECT_EQ(lintFromCache().out, "");
  EXPECT_EQ(shell("CPATH=$PWD/../system cudalint").status, 1);
}

TEST_F(Caching, NoticesTheSettings) {
  write("a.cu", faultyKernel);
  write(".cudalint.yaml", "rules: {device-assert: off}");
  expectNoticed("rm .cudalint.yaml");
}

TEST_F(Caching, NoticesANeighbourThatAppearsOrChanges) {
  write("a.cu", "void clear(int *);\nint main() { int x[1]; clear(x); }\n");
  const std::string launcher = "void clear(int *p) { zero<<<1, 1>>>(p); }\n";
  write("../writes.cu", "__global__ void zero(int *p) { *p = 0; }\n" + launcher);
  write("../idles.cu", "__global__ void zero(int *p) {}\n" + launcher);
  const std::string command = "cudalint -v --select host-pointer-to-kernel a.cu";
  expectNoticed("cp ../writes.cu b.cu", command);
  EXPECT_EQ(shell("cp ../idles.cu b.cu; " + command).out, "");
}

TEST_F(Caching, NoticesAnotherToolkitOrProgram) {
  lintFromCache();
  EXPECT_THAT(lint("-v --cuda-path none").err, Not(HasSubstr("from the cache")));
  const Outcome copy = shell("cp \"$(command -v cudalint)\" ../copy && ../copy -v");
  EXPECT_THAT(copy.err, HasSubstr("Checked 1 file:"));
}

TEST_F(Caching, ACorruptOrUnusableCacheOnlyCostsTime) {
  write("a.cu", faultyKernel);
  const std::string command = "XDG_CACHE_HOME=$PWD/.cache cudalint -v";
  const std::string expected = lintFromCache(command).out;
  for (const std::string damage : {"sed -i s/assert/absurd/g .cache/cudalint/entries/*",
                                   "truncate -s 70 .cache/cudalint/entries/*",
                                   "rm -r .cache/cudalint; touch .cache/cudalint"}) {
    const Outcome outcome = shell(damage + "; " + command);
    EXPECT_EQ(outcome.out, expected) << damage;
    EXPECT_THAT(outcome.err, Not(HasSubstr("from the cache"))) << damage;
  }
}

TEST_F(Caching, AFullCacheOnlyCostsTime) {
  write("a.cu", faultyKernel);
  const Outcome outcome = shell("export XDG_CACHE_HOME=$PWD/../cache; (ulimit -f 8; cudalint); "
                                "find ../cache -type f -size +7k >&2; cudalint");
  EXPECT_THAT(outcome.places(), ElementsAre("a.cu:2", "a.cu:2"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("../cache/"))) << "a part of an entry was left";
}

TEST_F(Caching, RunsThatOverlapOrAreKilledSpoilNothing) {
  for (const std::string name : {"a", "b", "c"})
    write(name + ".cu", faultyKernel);
  const Outcome outcome = shell(R"sh(export XDG_CACHE_HOME=$PWD/../cache
    for delay in 0.01 0.05 0.2 0.6; do timeout -s KILL $delay cudalint >/dev/null & done
    for run in 1 2 3; do cudalint >../found$run & done
    wait; cudalint | tee ../found4; for run in 1 2 3; do diff ../found{4,$run} || exit; done)sh");
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_THAT(outcome.places(), ElementsAre("a.cu:2", "b.cu:2", "c.cu:2"));
}

TEST_F(Caching, CanBeLeftAloneOrEmptied) {
  const std::string own = "export XDG_CACHE_HOME=$PWD/.cache; ";
  EXPECT_EQ(shell(own + "cudalint --no-cache && test ! -e .cache").status, 0);
  write(".cache/cudalint/entries/old", "old");
  write(".cache/other/kept", "");
  EXPECT_EQ(shell(own + "cudalint clean").status, 0);
  EXPECT_THAT(filesUnder(path(".cache")), ElementsAre("other/kept"));
}

TEST_F(Caching, EmptyingSparesOtherFilesBehindALink) {
  write("real/precious", "keep");
  shell("ln -s real link");
  const Cache cache(path("link"));
  cache.store("key", "value");
  EXPECT_GT(llvm::cantFail(cache.clear()), 0U);
  EXPECT_THAT(filesUnder(path("real")), ElementsAre("precious"));
}

TEST_F(Caching, TrimsWhatWasUsedLongestAgo) {
  const Cache cache(path("cache"));
  for (const char *key : {"a", "b", "c"})
    cache.store(key, std::string(1000, 'x'));
  shell("touch -d yesterday cache/entries/*");
  ASSERT_TRUE(cache.load("b"));
  cache.trim(1500);
  EXPECT_TRUE(cache.load("b"));
  EXPECT_FALSE(cache.load("a") || cache.load("c"));
}

TEST_F(Caching, DistrustsAFileWrittenAfterReadingBegan) {
  const auto began = std::chrono::system_clock::now();
  write("a.cu", "");
  EXPECT_FALSE(stampOf(path("a.cu")).isSettled(began));
  EXPECT_TRUE(stampOf(path("a.cu")).isSettled(began + 1min));
}

TEST(Archive, ReadsBackWhatWasWrittenAndRejectsAnythingShorter) {
  using Table = std::map<std::string, std::vector<int64_t>>;
  std::mt19937_64 random(1);
  for (int round = 0; round < 20; ++round) {
    Table table;
    for (int row = 0; row < round; ++row)
      table[std::to_string(random() % 5)].push_back(
          static_cast<int64_t>(random() >> random() % 64));
    const std::string bytes = encode(table);
    EXPECT_EQ(decode<Table>(bytes), table);
    for (size_t size = 0; size < bytes.size(); ++size)
      EXPECT_FALSE(decode<Table>(bytes.substr(0, size)));
  }
}

} // namespace
} // namespace cudalint
