#include "model/dump.h"
#include "project/unit/project_neighbours.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

constexpr const char *definer = "void launch(int *p) {}\n";
constexpr const char *caller = "void launch(int *);\nvoid run() { launch(nullptr); }\n";
constexpr const char *program = "void launch(int *);\nint main() { launch(nullptr); }\n";

TEST(Outline, TellsDefinitionsFromDeclarationsAndUses) {
  const Outline outline = outlineOf(R"(
    #include "a.h" // commented();
    #define CALL() inMacro()
    #if 0
    void disabled() {}
    #endif
    namespace n { extern "C" { void prototype(int a = 1); } }
    template <class T = int> __global__ void __launch_bounds__(256) kernel(T *p) { inBody("{"); }
    static int hidden() { return '}'; }
    struct __align__(16) Box { void method() const {} Box(int); };
    Box::Box(int a) : member(a) {}
    #ifdef A
    void twice(int) {
    #else
    void twice(long) {
    #endif
    }
    auto table = {inTable};
    REGISTER(Cuda, registered);
    int main() {})");
  const auto among = [](const NameSet &names) {
    Strings found;
    for (const char *name :
         {"commented", "inMacro", "disabled", "prototype", "kernel", "inBody", "hidden", "method",
          "Box", "member", "twice", "inTable", "registered", "main"})
      if (names.contains(nameId(name)))
        found.emplace_back(name);
    return found;
  };
  EXPECT_THAT(among(outline.defined),
              ElementsAre("kernel", "hidden", "method", "Box", "twice", "main"));
  EXPECT_THAT(among(outline.exported), ElementsAre("kernel", "Box", "twice", "main"));
  EXPECT_THAT(among(outline.declared), ElementsAre("prototype", "Box"));
  EXPECT_THAT(among(outline.used),
              ElementsAre("inMacro", "inBody", "member", "inTable", "registered"));
}

class Neighbourhood : public testing::Test, protected Sandbox {
protected:
  std::unique_ptr<Project> scan() {
    Strings paths = filesUnder(folder());
    for (std::string &name : paths)
      name = path(name);
    return std::make_unique<Project>(folder(), paths, configuration, cache);
  }

  Strings ask(const std::string &from,
              std::vector<const Module *> (Neighbours::*question)(llvm::StringRef)) {
    const std::unique_ptr<Project> project = scan();
    ProjectNeighbours neighbours(*project, *project->tree.find(path(from)), Limits());
    Strings files;
    for (const Module *module : (neighbours.*question)("launch"))
      files.push_back(module->files.front().path.substr(folder().size() + 1));
    return files;
  }

  Strings defining(const std::string &from) { return ask(from, &Neighbours::defining); }
  Strings mentioning(const std::string &from) { return ask(from, &Neighbours::mentioning); }

  Configuration configuration{{}, folder()};
  Cache cache{CUDALINT_BUILD_DIR "/test-cache/cudalint"};
};

TEST_F(Neighbourhood, EachProgramKeepsToItsOwnFolder) {
  write("a/main.cpp", program);
  write("a/kernels.cu", definer);
  write("b/main.cpp", program);
  write("b/gpu/kernels.cu", definer);
  write("c/main.cpp", program);
  EXPECT_THAT(defining("a/main.cpp"), ElementsAre("a/kernels.cu"));
  EXPECT_THAT(defining("b/main.cpp"), ElementsAre("b/gpu/kernels.cu"));
  EXPECT_THAT(defining("c/main.cpp"), IsEmpty());
  EXPECT_THAT(mentioning("a/kernels.cu"), ElementsAre("a/main.cpp"));
}

TEST_F(Neighbourhood, AWrapperThatTakesTheShapeIsFollowedIntoItsFile) {
  write("kernel.cu", "__global__ void step() {}\n"
                     "void launch(dim3 grid, dim3 block) { step<<<grid, block>>>(); }\n");
  write("host.cc", "#include <cuda_runtime.h>\nvoid launch(dim3 grid, dim3 block);\n"
                   "void run() { launch(dim3(1), dim3(64, 32)); }\n");
  EXPECT_THAT(lint("--select invalid-launch-config").places(), ElementsAre("kernel.cu:2"));
}

TEST_F(Neighbourhood, AMemberThatTwoFilesReadIsOneValue) {
  write("job.h", "struct Job { int count; };\n__global__ void fill(Job job, float *out);\n");
  write("kernel.cu", "#include \"job.h\"\n__global__ void fill(Job job, float *out) {\n"
                     "  if (threadIdx.x <= job.count) out[threadIdx.x] = 0;\n}\n");
  write("host.cu", "#include \"job.h\"\nvoid run(const Job &job) {\n  float *out;\n"
                   "  if (job.count > 100) return;\n  cudaMalloc(&out, job.count * 4);\n"
                   "  fill<<<1, 128>>>(job, out);\n}\n");
  EXPECT_THAT(lint("--select out-of-bounds host.cu").out, HasSubstr("'out' holds"));
}

TEST_F(Neighbourhood, AStubForOlderGpusInAnotherFileIsNoFailingAssert) {
  write("kernel.cu", "#include <cassert>\n__global__ void step() {\n#if __CUDA_ARCH__ < 1000\n"
                     "  assert(0);\n#endif\n}\nvoid launch() { step<<<1, 1>>>(); }\n");
  write("main.cu", "void launch();\nint main() { launch(); }\n");
  EXPECT_THAT(lint("--select device-assert").out, Not(HasSubstr("error: ")));
  EXPECT_THAT(lint("--select unchecked-launch main.cu").places(), ElementsAre("kernel.cu:7"));
}

TEST_F(Neighbourhood, TwoMainsAreNeverNeighbours) {
  write("1.cu", program);
  write("2.cu", std::string(definer) + "int main() {}\n");
  EXPECT_THAT(defining("1.cu"), IsEmpty());
  EXPECT_THAT(mentioning("2.cu"), IsEmpty());
}

TEST_F(Neighbourhood, EquallyNearDefinitionsAreNoMatchButOverloadsAre) {
  write("main.cpp", program);
  write("fast.cu", definer);
  write("slow.cu", definer);
  EXPECT_THAT(defining("main.cpp"), IsEmpty());
  write("slow.cu", "void launch(float *p) {}\n");
  EXPECT_THAT(defining("main.cpp"), ElementsAre("fast.cu", "slow.cu"));
}

TEST_F(Neighbourhood, ACommonHeaderJoinsFoldersAndOutweighsNearness) {
  write("lib/api.h", "void launch(int *);\n");
  write("lib/kernels.cu", std::string("#include \"api.h\"\n") + definer);
  write("lib/test.cpp", "int main() {}\n");
  write("app/main.cpp", "#include <api.h>\nint main() { launch(nullptr); }\n");
  write("app/namesake.cpp", definer);
  EXPECT_THAT(defining("app/main.cpp"), ElementsAre("lib/kernels.cu"));
  EXPECT_THAT(mentioning("lib/kernels.cu"), ElementsAre("app/main.cpp"));
  EXPECT_THAT(mentioning("app/namesake.cpp"), IsEmpty());
}

TEST_F(Neighbourhood, ANamesakeIsNoCaller) {
  write("kernels.cu", definer);
  write("caller.cu", caller);
  write("own.cu", "static void launch() {}\nvoid other() { launch(); }\n");
  write("variable.cu", "int another() { int launch = 1; return launch; }\n");
  write("declares.cu", "void launch(int *);\n");
  EXPECT_THAT(mentioning("kernels.cu"), ElementsAre("caller.cu"));
}

TEST_F(Neighbourhood, ANeighbourThatCrashesIsOnlyLeftOut) {
  write("main.cpp", program);
  write("kernels.cu", std::string("#pragma clang __debug crash\n") + definer);
  EXPECT_THAT(defining("main.cpp"), IsEmpty());
}

TEST_F(Neighbourhood, AModelSurvivesTheTripFromItsWorker) {
  write("a.cu", contentsOf(repositoryPath("testdata/use-after-free/reported.cu")));
  write("check.cuh", contentsOf(repositoryPath("testdata/check.cuh")));
  const std::unique_ptr<Project> project = scan();
  const auto dumped = [](llvm::Expected<ParsedFile> parsed) {
    std::string text;
    llvm::raw_string_ostream out(text);
    if (parsed)
      dumpModule(parsed->result.module, out);
    else
      ADD_FAILURE() << llvm::toString(parsed.takeError());
    return text;
  };
  const std::string direct = dumped(parseHere(*project, 0));
  EXPECT_THAT(direct, HasSubstr("cudaFree"));
  EXPECT_EQ(dumped(parseApart(*project, 0, Limits())), direct);
}

TEST_F(Neighbourhood, CallingIntoACudaFileCountsAsUsingCuda) {
  write("kernels.cu", definer);
  write("caller.cpp", caller);
  write("bystander.cpp", "int other() { int launch = 1; return launch; }\n");
  EXPECT_THAT(lint().err, HasSubstr("Skipped 1 file without CUDA: bystander.cpp"));
}

} // namespace
} // namespace cudalint
