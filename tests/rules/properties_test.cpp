// Two properties over the marked cases. Every edit keeps the lines where they are.
#include "support/sandbox.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/Regex.h>

#include <map>
#include <random>
#include <set>

namespace cudalint {
namespace {

constexpr size_t filesForEachEdit = 24;

constexpr const char *helpers = R"(
template <typename Work> void throughHelper(Work work) { work(); }
struct Runner { template <typename Work> void run(const Work &work) const { work(); } };
template <typename Value> struct Boxed { Value value; };
template <typename Value> Boxed<Value> boxed(const Value &value) { return {value}; }
)";

/// Parts the two files that an edit makes of one.
constexpr char nextFile = '\f';

struct Edit {
  const char *name;
  /// Gives the source as it is if the edit does not apply.
  std::string (*apply)(const std::string &source, std::mt19937 &random);
};

std::string replacedInLines(const std::string &source, const char *pattern,
                            const std::string &with) {
  const llvm::Regex regex(pattern);
  std::string result;
  for (const std::string &line : linesOf(source))
    result += regex.sub(with, line) + "\n";
  return result;
}

std::string withLaunchesAs(const std::string &source, const std::string &statement) {
  return replacedInLines(source, R"(^( +)([A-Za-z_][A-Za-z0-9_<>]*<<<[^;]*>>>\([^;]*\);))",
                         "\\1" + statement);
}

std::string withKernelsStartingBy(const std::string &source, const std::string &statement) {
  return replacedInLines(source, R"((__global__ void [^{;]*\) \{))", "\\1 " + statement);
}

const Edit rewrites[] = {
    {"LaunchInLambda",
     [](auto &source, auto &) { return withLaunchesAs(source, "[&] { \\2 }();"); }},
    {"LaunchInHelper",
     [](auto &source, auto &) { return withLaunchesAs(source, "throughHelper([&] { \\2 });"); }},
    {"LaunchInMethod",
     [](auto &source, auto &) { return withLaunchesAs(source, "Runner().run([&] { \\2 });"); }},
    {"LaunchSevenTimesFirst",
     [](auto &source, auto &) { return withLaunchesAs(source, R"(\2 \2 \2 \2 \2 \2 \2 \2)"); }},
    {"SizeByReferenceInStruct",
     [](auto &source, auto &) {
       return replacedInLines(source, R"((>>>\(.*, )([a-z][A-Za-z]*)\);)", "\\1boxed(\\2).value);");
     }},
    {"DivisionAsShift",
     [](auto &source, auto &) {
       return replacedInLines(source, R"(<<<(\([^()]*\)|[a-z]+) / 256,)", "<<<\\1 >> 8,");
     }},
    {"UnrelatedFence",
     [](auto &source, auto &) { return withKernelsStartingBy(source, "__threadfence();"); }},
    {"UnrelatedAsm",
     [](auto &source, auto &) { return withKernelsStartingBy(source, "asm volatile(\"\");"); }},
    {"UnrelatedUnknownCall",
     [](auto &source, auto &) { return withLaunchesAs(source, "(void)system(nullptr); \\2"); }},
};

/// A function at the top level: where it starts, where its body opens, and where that ends.
struct Definition {
  std::string name;
  size_t begin = 0, body = 0, end = 0;
};

std::vector<Definition> definitionsIn(llvm::StringRef source) {
  const llvm::Regex head(R"(^[a-z_][^=;{}()#]*[ *&]([A-Za-z_][A-Za-z0-9_]*)\([^;{}]*\) \{)");
  std::vector<Definition> found;
  for (size_t begin = 0; begin < source.size(); begin = source.find('\n', begin) + 1) {
    llvm::SmallVector<llvm::StringRef> parts;
    if (!head.match(source.substr(begin).split('\n').first, &parts))
      continue;
    const size_t body = begin + parts[0].size() - 1;
    size_t end = body + 1;
    for (int depth = 1; depth > 0 && end < source.size(); ++end)
      depth += (source[end] == '{') - (source[end] == '}');
    found.push_back({parts[1].str(), begin, body, end});
  }
  return found;
}

void blank(std::string &source, size_t begin, size_t end) {
  for (size_t at = begin; at < end; ++at)
    source[at] = source[at] == '\n' ? '\n' : ' ';
}

/// Parts a program into its kernels and the host code that launches them. Both files keep the
/// rest. Gives the source as it is if they would then differ in what they share.
std::string withLaunchesElsewhere(const std::string &source, std::mt19937 & /*random*/) {
  if (llvm::Regex("template|^(static|__device__|__constant__|__managed__) ", llvm::Regex::Newline)
          .match(source) ||
      !llvm::StringRef(source).contains("<<<"))
    return source;
  std::string kernels = source;
  std::string launches = source;
  for (const Definition &each : definitionsIn(source)) {
    std::string &other = source.substr(each.begin).starts_with("__global__") ? launches : kernels;
    blank(other, each.body, each.end);
    other[each.body] = ';';
  }
  return launches + nextFile + kernels;
}

/// Blanks a function that is used, and neither uses nor overloads another. To hide a caller would
/// make another program: its callees would become entry points, with any arguments.
std::string withoutLeaf(std::string source, std::mt19937 &random, bool keepsDeclaration) {
  const std::vector<Definition> all = definitionsIn(source);
  std::vector<Definition> leaves;
  for (const Definition &each : all) {
    const llvm::StringRef text = source;
    const auto isCalled = [&](const Definition &other) {
      return text.slice(each.body, each.end).contains(other.name) ||
             (&other != &each && other.name == each.name);
    };
    if (text.substr(each.end).contains(each.name) && std::ranges::none_of(all, isCalled) &&
        !text.take_front(each.begin).rsplit("\n\n").second.contains("template"))
      leaves.push_back(each);
  }
  // A body in another file could not write this file's static variables.
  if (leaves.empty() || llvm::Regex("^static [^(]*$", llvm::Regex::Newline).match(source))
    return source;
  const Definition &leaf = leaves[random() % leaves.size()];
  blank(source, keepsDeclaration ? leaf.body : leaf.begin, leaf.end);
  source[leaf.body] = ';';
  return source;
}

const Edit losses[] = {
    {"Body", [](auto &source, auto &random) { return withoutLeaf(source, random, true); }},
    {"Declaration", [](auto &source, auto &random) { return withoutLeaf(source, random, false); }},
    {"Header",
     [](auto &source, auto &) {
       return replacedInLines(source, R"(^#include ["<].*)", "#include \"gone.h\"");
     }},
};

/// Lints a seeded choice of the cases that an edit applies to, before it and after it.
class Edited : public testing::TestWithParam<Edit>, protected Sandbox {
protected:
  void SetUp() override {
    // With `--gtest_shuffle`, `--gtest_random_seed` picks other cases.
    std::mt19937 random(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed()
                                                : 1);
    Strings files = filesUnder(repositoryPath("testdata"));
    std::ranges::shuffle(files, random);
    size_t chosen = 0;
    for (const std::string &file : files) {
      const std::string source = contentsOf(repositoryPath("testdata/" + file));
      if (!file.ends_with(".cu") || file.find("strict-") != std::string::npos ||
          source.find("torch") != std::string::npos ||
          (wantsMarks && source.find("// expect:") == std::string::npos))
        continue;
      const std::string edited = GetParam().apply(source, random);
      if (edited == source)
        continue;
      // A folder with a `main` for each case keeps the programs apart.
      const auto [first, second] = llvm::StringRef(edited).split(nextFile);
      const std::string folder = replacedInLines(file, "/", "-").substr(0, file.size() - 3);
      write("before/" + folder + "/first.cu", source);
      write("after/" + folder + "/first.cu", first.str());
      for (const char *side : {"before/", "after/"})
        write(side + folder + "/main.c", "int main() { return 0; }\n");
      if (!second.empty())
        write("after/" + folder + "/second.cu", second.str());
      if (++chosen == filesForEachEdit)
        break;
    }
    ASSERT_GT(chosen, 2U);
    write("helpers.h", helpers);
    before = findingsIn("before");
    after = findingsIn("after");
    ASSERT_THAT(before, Not(IsEmpty()));
  }

  /// As in `double-free-reported:12 double-free`.
  std::set<std::string> findingsIn(const std::string &folder) const {
    const Outcome outcome = shell("cp \"$REPOSITORY\"/testdata/check.cuh " + folder + " && cd " +
                                  folder + " && cudalint --all . -- -include " + path("helpers.h"));
    EXPECT_THAT(outcome.err, HasSubstr("Checked "));
    std::set<std::string> found;
    for (const auto &[place, severity, rule] : outcome.findings())
      found.insert(llvm::Regex("/[a-z]+[.]cu").sub("", place) + " " + rule);
    return found;
  }

  bool wantsMarks = false;
  std::set<std::string> before, after;
};

struct Rewritten : Edited {
  Rewritten() { wantsMarks = true; }
};
using WithLess = Edited;

TEST_P(Rewritten, KeepsEveryFinding) {
  for (const std::string &finding : before)
    EXPECT_TRUE(after.contains(finding)) << "lost " << finding;
}

// A finding may move, as when the deepest of a chain of causes is hidden.
TEST_P(WithLess, HasNoMoreFindings) {
  std::map<std::string, int> growth;
  for (const auto &[findings, change] : {std::pair(&before, -1), std::pair(&after, 1)})
    for (const llvm::StringRef finding : *findings)
      growth[(finding.split(':').first + " " + finding.rsplit(' ').second).str()] += change;
  for (const auto &[fileAndRule, more] : growth)
    EXPECT_LE(more, 0) << "new in " << fileAndRule;
}

const auto byName = [](const auto &each) { return each.param.name; };
INSTANTIATE_TEST_SUITE_P(Properties, Rewritten, testing::ValuesIn(rewrites), byName);
INSTANTIATE_TEST_SUITE_P(TwoFiles, Rewritten,
                         testing::Values(Edit{"LaunchInAnotherFile", withLaunchesElsewhere}),
                         byName);
INSTANTIATE_TEST_SUITE_P(Properties, WithLess, testing::ValuesIn(losses), byName);

} // namespace
} // namespace cudalint
