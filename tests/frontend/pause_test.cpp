#include "frontend/parsing.h"

namespace cudalint {
namespace {

constexpr const char *top = "#include \"limit.h\"\n";

class Pausing : public Parsing {
protected:
  void SetUp() override { write("limit.h", "#pragma once\nconstexpr int limit = 8;\n"); }

  /// Starts on `before`, and finds `after` when the pause ends.
  void planEdit(const std::string &name, const std::string &before, const std::string &after) {
    request.unsavedFiles[path(name)] = before;
    request.pause = {path(name), [this, name, after] {
                       ++pauses;
                       request.unsavedFiles[path(name)] = after;
                       request.pause.reset();
                     }};
  }

  unsigned pauses = 0;
};

TEST_F(Pausing, GivesTheModelOfTheNewerText) {
  const std::string before = top + std::string("void f() {}\nvoid g() {}\n");
  for (const char *rest :
       {"",
        "__global__ void k(int *p) {\n\n  p[limit] = __LINE__;\n}\nvoid f() { k<<<1, 2>>>(0); }",
        "API __global__ void k() {}\nvoid f() { k << <1, unknown>> >(); }\n", "void f() { /*"}) {
    pauses = 0;
    planEdit("a.cu", before, top + std::string(rest));
    const ParseResult resumed = parse(before);
    EXPECT_EQ(pauses, 1U);
    const ParseResult whole = parse(before);
    EXPECT_EQ(modelOf(resumed), modelOf(whole)) << rest;
    EXPECT_EQ(resumed.module.files.front().text, whole.module.files.front().text);
    EXPECT_EQ(resumed.errorCount, whole.errorCount) << rest;
  }
}

TEST_F(Pausing, WorksInAHeaderAndAfterAnIncludeThatIsSkipped) {
  const std::string kept = top + std::string("int first;\n");
  write("k.cuh", "");
  planEdit("k.cuh", kept + "void before() {}\n", kept + "__global__ void after() {}\n");
  const ParseResult result =
      parse(top + std::string("#include \"k.cuh\"\nvoid f() { after<<<1, 1>>>(); }\n"));
  EXPECT_THAT(launchedKernels(result), ElementsAre("after"));
}

TEST_F(Pausing, RefusesAChangeToWhatWasReadOrATextThatDoesNotFit) {
  request.path = path("a.cu");
  for (const std::string &after :
       {"#define A\n" + std::string(top), top + std::string(1 << 20, '\n')}) {
    planEdit("a.cu", top + std::string("void f() {}\n"), after);
    EXPECT_THAT(failure(), HasSubstr("changed before the pause"));
  }
}

} // namespace
} // namespace cudalint
