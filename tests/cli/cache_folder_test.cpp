#include "cli/without_root.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

class CacheFolder : public testing::Test, protected Sandbox {
protected:
  void SetUp() override { write("a.cu", faultyKernel); }

  Outcome withOwnCache(const std::string &script) const {
    return shell("export XDG_CACHE_HOME=$PWD/.cache; mkdir -p .cache/cudalint\n" + script);
  }
};

TEST_F(CacheFolder, ARunTrimsItToOneGigabyte) {
  const Outcome outcome = withOwnCache(R"(mkdir .cache/cudalint/entries; cd .cache/cudalint/entries
    older=llvmcache-1 newer=llvmcache-2; truncate -s 600M $older $newer
    touch -d '2 hours ago' $older; touch -d '1 hour ago' $newer
    cudalint ../../../a.cu; test ! -e $older -a -e $newer)");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(CacheFolder, ARunDropsWhatAnOlderVersionLeft) {
  for (const std::string name : {"last-trimmed", "entries/0123", "headers/prelude-1"})
    write(".cache/cudalint/" + name, "");
  EXPECT_EQ(withOwnCache("cudalint >/dev/null; find .cache -type f -not -name 'llvmcache*'").out,
            "");
}

TEST_F(CacheFolder, OneThatIsReadOnlyOnlyCostsTime) {
  if (shell(withoutRoot("true")).status != 0)
    GTEST_SKIP() << "root can write everything here";
  const Outcome outcome = withOwnCache("chmod a-w .cache/cudalint; " + withoutRoot("cudalint"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.places(), ElementsAre("a.cu:2"));
  EXPECT_THAT(outcome.err, HasSubstr("cannot be written (Permission denied)"));
  EXPECT_THAT(filesUnder(path(".cache")), IsEmpty());
}

} // namespace
} // namespace cudalint
