#include "frontend/parsing.h"
#include "frontend/prelude/prelude_cache.h"
#include "frontend/shortcuts/opening.h"

#include <llvm/ADT/StringExtras.h>

#include <csignal>
#include <fstream>
#include <thread>

#include <sys/wait.h>

namespace cudalint {
namespace {

/// Each load runs in a process of its own, as a worker's does.
class PreludeCache : public testing::Test, protected Sandbox {
protected:
  void SetUp() override { write("input.h", "first"); }

  pid_t startLoad(const std::function<void()> &whileBuilding = [] {}) {
    const pid_t child = fork();
    if (child != 0)
      return child;
    const auto entry = cachedPrelude(directory, 1, [&] {
      std::ofstream(path("builds"), std::ios::app) << "built\n";
      whileBuilding();
      return BuiltPrelude{llvm::StringRef("bytes"), "", {path("input.h")}};
    });
    _exit(entry->bytes() == "bytes" ? 0 : 1);
  }
  static bool succeeds(pid_t child) {
    int status = -1;
    waitpid(child, &status, 0);
    return status == 0;
  }
  /// How many builds there have been, after one more load.
  size_t load() {
    EXPECT_TRUE(succeeds(startLoad()));
    return linesOf(contentsOf(path("builds"))).size();
  }

  std::string directory = path("cache");
};

TEST_F(PreludeCache, BuildsAgainOnlyWhenAnInputChanges) {
  EXPECT_EQ(load(), 1U);
  EXPECT_EQ(load(), 1U);
  write("input.h", "changed");
  EXPECT_EQ(load(), 2U);
}

TEST_F(PreludeCache, ReplacesADamagedEntry) {
  size_t builds = load();
  const std::string whole = contentsOf(path("cache/llvmcache-1"));
  std::string flipped = whole;
  flipped[whole.find("bytes")] = 'x';
  for (const std::string &damaged : {flipped, whole.substr(0, 20), std::string()}) {
    write("cache/llvmcache-1", damaged);
    EXPECT_EQ(load(), ++builds);
    EXPECT_EQ(contentsOf(path("cache/llvmcache-1")), whole);
  }
}

TEST_F(PreludeCache, NoticesAnInputThatKeepsItsSizeAndTime) {
  EXPECT_EQ(load(), 1U);
  shell("sleep 0.05; cp -p input.h old; printf other >input.h; touch -r old input.h");
  EXPECT_EQ(load(), 2U);
}

TEST_F(PreludeCache, ReplacesPipes) {
  shell("mkdir cache; mkfifo cache/llvmcache-1{,.lock}");
  EXPECT_EQ(load(), 1U);
  EXPECT_EQ(load(), 1U);
}

TEST_F(PreludeCache, WorksWhereNothingCanBeWritten) {
  directory = path("input.h/cache");
  EXPECT_EQ(load(), 1U);
  EXPECT_EQ(load(), 2U);
}

TEST_F(PreludeCache, LetsOneOfManyWorkersBuild) {
  const auto slowly = [] { std::this_thread::sleep_for(std::chrono::milliseconds(100)); };
  for (const pid_t child : {startLoad(slowly), startLoad(slowly), startLoad(slowly)})
    EXPECT_TRUE(succeeds(child));
  EXPECT_EQ(load(), 1U);
}

TEST_F(PreludeCache, OutlivesAKilledBuilder) {
  EXPECT_FALSE(succeeds(startLoad([] { std::raise(SIGKILL); })));
  EXPECT_EQ(load(), 2U);
  EXPECT_EQ(load(), 2U);
}

TEST_F(Parsing, HasReadEachHeaderThatAnOpeningLeavesOut) {
  // A header that is read only now does not compile.
  const auto errorsIn = [&](llvm::StringRef header) {
    return parse("#include <vector>\n#define typedef )\n#define namespace )\n#include <" +
                 header.str() + ">\n")
        .errors.size();
  };
  for (const llvm::StringRef header : llvm::split(precompiledHeaders, ' '))
    EXPECT_EQ(errorsIn(header), 0) << header.str();
  EXPECT_GT(errorsIn("setjmp.h"), 0);
}

TEST_F(Parsing, GivesTheSameModelWithoutACache) {
  const std::string source = "#include <vector>\n__global__ void fill(int *out) { assert(out); }\n"
                             "void run(std::vector<int> &all) { fill<<<1, 1>>>(all.data()); }";
  const std::string cached = modelOf(parse(source));
  request.cacheDirectory = "";
  EXPECT_EQ(modelOf(parse(source)), cached);
  EXPECT_THAT(cached, HasSubstr("launch"));
}

} // namespace
} // namespace cudalint
