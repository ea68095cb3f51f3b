#include "cli/kernels.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

constexpr const char *uncheckedCall = "void f() { cudaSetDevice(0); }\n";

class Neovim : public testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    if (shell("nvim --clean --headless -c 'exe \"cquit\" !has(\"nvim-0.11\")'").status != 0)
      GTEST_SKIP() << "Neovim 0.11 is not on the PATH";
  }

  /// Runs Lua, in which `editor` is tests/lsp/editor.lua.
  void run(const std::string &scenario) {
    write("../scenario.lua",
          "local editor = dofile(vim.env.REPOSITORY .. '/tests/lsp/editor.lua')" + scenario);
    const Outcome outcome =
        shell("XDG_STATE_HOME=$PWD/../state nvim --clean --headless -l ../scenario.lua");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }

  /// Including it takes longer than any test waits.
  void writeEndlessHeader() {
    write("endless.h",
          "#if __INCLUDE_LEVEL__ < 60\n#include __FILE__\n#include __FILE__\n#endif\n");
  }
};

TEST_F(Neovim, ShowsFindingsInUnsavedTextAndNoCompilerErrors) {
  write("a.cu", cleanKernel);
  run(R"(
    editor.open("a.cu")
    editor.expect({})
    editor.set_line(2, "void f() { cudaSetDevice(0); }")
    editor.set_line(3, "void g() { not C++ at all }")
    local shown = editor.expect({ "2 unchecked-call" })
    editor.equal({ shown.source, shown.severity }, { "cudalint", vim.diagnostic.severity.WARN })
    editor.set_line(2, "")
    editor.expect({}))");
  EXPECT_EQ(contentsOf(path("a.cu")), cleanKernel);
}

TEST_F(Neovim, HintsAtAKernelUntilItIsFullyChecked) {
  write("a.cu", partlyCheckedProgram);
  run(R"(
    editor.open("a.cu")
    editor.expect({})
    local hint = editor.hints()[1]
    editor.equal({ #editor.hints(), hint.code }, { 1, "unchecked-kernel" })
    editor.equal(editor.line(hint.lnum + 1):sub(hint.col + 1, hint.end_col), "work")
    editor.contains(hint.message, "kernel 'work' is partly checked\na.cu:2: note: ")
    editor.set_line(2, "  a[threadIdx.x] = 1;")
    editor.expect({})
    editor.equal(editor.hints(), {})
    editor.set_line(1, "int open[] = {1, 2 __global__ void work(int *a) {")
    editor.expect({})
    editor.equal(#editor.hints(), 1))");
}

TEST_F(Neovim, UnsavedTextNeverReachesTheCommandLineThroughTheCache) {
  write("a.cu", uncheckedCall);
  run(R"(
    editor.open("a.cu")
    editor.expect({ "1 unchecked-call" })
    editor.set_line(1, "__global__ void idle() {}")
    editor.expect({}))");
  EXPECT_THAT(lint().places(), ElementsAre("a.cu:1"));
}

TEST_F(Neovim, ChecksANewFileWithAnOddNameAndLeavesPlainCppAlone) {
  write("plain.cpp", "int main() { return missing; }\n");
  run(R"(
    editor.open("ä 100%#.cu")
    editor.set_line(1, "void f() { cudaSetDevice(0); }")
    editor.expect({ "1 unchecked-call" })
    editor.open("plain.cpp")
    editor.expect({}))");
}

TEST_F(Neovim, PlacesAreRightAfterTabsAndWideCharacters) {
  write("a.cu", "void f() {\r\n\t/* é 漢 😀 */ cudaSetDevice(/* 😀 */ 0); // 😀\r\n}\r\n");
  run(R"lua(
    editor.open("a.cu")
    local shown = editor.expect({ "2 unchecked-call" })
    editor.equal(editor.line(2):sub(shown.col + 1, shown.end_col), "cudaSetDevice(/* 😀 */ 0)")
    editor.act(2, "Suppress")
    editor.contains(editor.line(2), "; // 😀 // NOLINT(unchecked-call)")
    editor.expect({}))lua");
}

TEST_F(Neovim, SuppressingKeepsAContinuedLineWhole) {
  write("a.cu", "void f() {\n  cudaSetDevice(0); \\\n}\n");
  run(R"lua(
    editor.open("a.cu")
    editor.expect({ "2 unchecked-call" })
    editor.act(2, "Suppress")
    editor.equal(editor.line(2), "  /* NOLINT(unchecked-call) */ cudaSetDevice(0); \\")
    editor.expect({}))lua");
}

TEST_F(Neovim, AnActionAskedForRightAfterAnEditFitsTheNewText) {
  write("a.cu", uncheckedCall);
  run(R"lua(
    editor.open("a.cu")
    editor.expect({ "1 unchecked-call" })
    vim.fn.append(0, { "", "" })
    editor.act(3, "Suppress")
    editor.expect({}))lua");
}

TEST_F(Neovim, AQuickFixCuresItsFindingAndFixAllCuresTheRest) {
  write("check.cuh", contentsOf(repositoryPath("testdata/check.cuh")));
  write("a.cu", "#include \"check.cuh\"\nvoid f() {\n  /* 😀 */ cudaSetDevice(0);\n"
                "  cudaSetDevice(1);\n  cudaSetDevice(2);\n}\n");
  run(R"lua(
    editor.open("a.cu")
    editor.expect({ "3 unchecked-call", "4 unchecked-call", "5 unchecked-call" })
    editor.act(3, "CHECK")
    editor.equal(editor.line(3), "  /* 😀 */ CHECK(cudaSetDevice(0));")
    editor.expect({ "4 unchecked-call", "5 unchecked-call" })
    editor.act(1, "safe fixes", { context = { only = { "source.fixAll" } } })
    editor.equal(editor.line(5), "  CHECK(cudaSetDevice(2));")
    editor.expect({}))lua");
}

TEST_F(Neovim, HoverShowsTheRulesPage) {
  write("a.cu", uncheckedCall);
  run(R"(
    editor.open("a.cu")
    editor.expect({ "1 unchecked-call" })
    local page = editor.hover(1, "cudaSetDevice")
    assert(vim.startswith(page, "# unchecked-call\n"), page)
    editor.contains(page, "## How to fix it")
    editor.equal(editor.hover(1, "void"), nil))");
}

TEST_F(Neovim, HoverShowsALaunchersContract) {
  write(".cudalint.yaml", "rules: {unchecked-launch: off}");
  write("a.cu", "__global__ void idle(int n) {}\n/* \u00e9\u00e9\u00e9\u00e9 */ void run(int n) {\n"
                "  idle<<<1, n>>>(n);\n}\n");
  run(R"(
    editor.open("a.cu")
    editor.expect({ "3 invalid-launch-config" })
    editor.equal(editor.hover(2, "run"),
      "This launcher needs, and does not check:\n\n    n <= 1024  // a.cu:3\n")
    editor.equal(editor.hover(2, "void"), nil))");
}

TEST_F(Neovim, AFindingInAHeaderShowsAtItsNoteWithRelatedPlaces) {
  write(".cudalint.yaml", "rules: {unchecked-call: off}");
  write("release.cuh", "\n\ninline void release(float *data) { cudaFree(data); }\n");
  write("a.cu", "#include \"release.cuh\"\nvoid f() {\n  float *data; cudaMalloc(&data, 4);\n"
                "  release(data);\n  release(data);\n}\n");
  run(R"(
    editor.open("a.cu")
    editor.await(function() return #vim.diagnostic.get(0) > 0 end, function() return "nothing" end)
    local shown = vim.diagnostic.get(0)[1]
    editor.equal({ shown.code, shown.severity }, { "double-free", vim.diagnostic.severity.ERROR })
    local places = vim.tbl_map(function(each)
      return vim.fs.basename(each.location.uri) .. ":" .. each.location.range.start.line + 1
    end, shown.user_data.lsp.relatedInformation)
    assert(vim.list_contains(places, "release.cuh:3"), vim.inspect(places)))");
}

constexpr const char *guardedByHeader =
    "#include \"../include/flag.h\"\n#if FLAG\nvoid f() { cudaSetDevice(0); }\n#endif\n";

TEST_F(Neovim, RechecksWhenAHeaderIsEditedAndWhenTheEditIsDropped) {
  write("include/flag.h", "#define FLAG 0\n");
  write("src/a.cu", guardedByHeader);
  run(R"(
    editor.open("src/a.cu")
    editor.expect({})
    editor.open("include/flag.h")
    editor.set_line(1, "#define FLAG 1")
    editor.expect({})
    editor.open("src/a.cu")
    editor.expect({ "3 unchecked-call" })
    vim.cmd("bdelete! flag.h")
    editor.expect({}))");
}

TEST_F(Neovim, RechecksWhenAHeaderTheSettingsOrTheBuildChangeOnDisk) {
  write("include/flag.h", "#define FLAG 0\n");
  write("src/a.cu", guardedByHeader);
  run(R"(
    editor.open("src/a.cu")
    editor.expect({})
    vim.fn.writefile({ "#define FLAG LEVEL != 2" }, "include/flag.h")
    editor.expect({ "3 unchecked-call" })
    vim.fn.writefile({ "rules: {unchecked-cal: off}" }, ".cudalint.yaml")
    editor.contains(editor.expect({ "1 unchecked" }).message, "did you mean 'unchecked-call'")
    vim.fn.writefile({ "rules: {unchecked-call: error}" }, ".cudalint.yaml")
    editor.equal(editor.expect({ "3 unchecked-call" }).severity, vim.diagnostic.severity.ERROR)
    vim.fn.mkdir("build")
    local command = { directory = "..", file = "src/a.cu", command = "nvcc -DLEVEL=2" }
    vim.fn.writefile({ vim.json.encode({ command }) }, "build/compile_commands.json")
    editor.expect({}))");
}

TEST_F(Neovim, AnEditEndsTheCheckThatItSupersedes) {
  writeEndlessHeader();
  write("a.cu", "#include \"endless.h\"\n");
  run(R"(
    editor.open("a.cu")
    local worker = editor.await_worker()
    editor.set_line(1, "void f() { cudaSetDevice(0); }")
    editor.expect({ "1 unchecked-call" })
    editor.equal(#editor.published, 1)
    editor.equal(vim.uv.fs_stat("/proc/" .. worker), nil))");
}

TEST_F(Neovim, OnePreambleWorkerServesEditsUntilWhatItHasReadChanges) {
  write("flag.h", "#define FLAG 1\n");
  write("a.cu", "#include \"flag.h\"\n\n");
  run(R"(
    editor.open("a.cu")
    editor.expect({})
    local worker = editor.await_worker()
    editor.set_line(2, "void f() { if (FLAG) cudaSetDevice(0); }")
    editor.expect({ "2 unchecked-call" })
    editor.set_line(2, "\t")
    editor.set_line(3, "#if FLAG")
    editor.set_line(4, "void f() { cudaSetDevice(0); }")
    editor.set_line(5, "#endif")
    editor.expect({ "4 unchecked-call" })
    editor.equal(editor.await_worker(), worker)
    vim.fn.writefile({ "#define FLAG 0" }, "flag.h")
    editor.expect({})
    editor.set_line(1, "#define FLAG 2")
    editor.expect({ "4 unchecked-call" })
    editor.equal(vim.uv.fs_stat("/proc/" .. worker), nil))");
}

TEST_F(Neovim, APreambleWorkerNoticesThatANeighbourHasChanged) {
  write(".cudalint.yaml", "rules: {unchecked-call: off}");
  write("b.cu", "void release(float *data) { cudaFree(data); }\n");
  write("a.cu", "#include <cuda_runtime.h>\nvoid release(float *data);\nvoid f() {\n"
                "  float *data; cudaMalloc(&data, 4);\n  release(data);\n\n}\n");
  run(R"(
    vim.wait(50) -- The model of a file that was just written is not cached.
    editor.open("a.cu")
    editor.expect({})
    local worker = editor.await_worker()
    editor.set_line(6, "  cudaFree(data);")
    editor.expect({ "6 double-free" })
    vim.fn.writefile({ "void release(float *data) { cudaMemset(data, 0, 4); }" }, "b.cu")
    editor.expect({})
    editor.equal(editor.await_worker(), worker))");
}

TEST_F(Neovim, AnEditMayReturnToTheUnsavedTextThatAPreambleWorkerBeganWith) {
  write("a.cu", "void f() { cudaSetDevice(0); } // NOLINT\n\n");
  run(R"(
    editor.open("a.cu")
    editor.expect({})
    editor.set_line(1, "void f() { cudaSetDevice(0); }")
    editor.expect({ "1 unchecked-call" })
    editor.set_line(2, "void g() { cudaSetDevice(0); }")
    editor.expect({ "1 unchecked-call", "2 unchecked-call" })
    editor.set_line(2, "")
    editor.expect({ "1 unchecked-call" }))");
}

TEST_F(Neovim, KeepsAFindingUnderAnAssumedMacroWhenTheTopOfItsFileChanges) {
  write("a.cu", "\n#ifdef GPU\n__global__ void k() {}\nvoid f() { cudaSetDevice(0); }\n#endif\n");
  run(R"(
    editor.open("a.cu")
    editor.expect({ "4 unchecked-call" })
    vim.fn.append(0, "// first")
    editor.expect({ "5 unchecked-call" }))");
}

TEST_F(Neovim, OutlivesAPreambleWorkerThatIsKilledOrWhoseCopyCrashes) {
  write("a.cu", "#include <cstdio>\nint first;\n");
  run(R"(
    editor.open("a.cu")
    editor.expect({})
    vim.uv.kill(editor.await_worker(), "sigkill")
    editor.set_line(3, "void f() { cudaSetDevice(0); }")
    editor.expect({ "3 unchecked-call" })
    editor.set_line(3, "#pragma clang __debug crash")
    editor.contains(editor.expect({ "1 unchecked" }).message, "its worker crashed"))");
}

TEST_F(Neovim, FollowsACallIntoAnotherFileBeforeAndAfterAnEdit) {
  write(".cudalint.yaml", "rules: {unchecked-call: off}");
  write("release.cu", "void release(float *data) { cudaFree(data); }\n");
  write("a.cu", "void release(float *data);\nvoid f() {\n  float *data; cudaMalloc(&data, 4);\n"
                "  release(data);\n  cudaFree(data);\n}\n");
  run(R"(
    editor.open("a.cu")
    editor.expect({ "5 double-free" })
    vim.fn.writefile({ "void release(float *p) { cudaFree(p); }" }, "release.cu")
    vim.fn.append(2, "")
    editor.expect({ "6 double-free" }))");
}

TEST_F(Neovim, OutlivesWorkersThatCrashOrAreKilled) {
  writeEndlessHeader();
  write("a.cu", "#pragma clang __debug crash\n");
  run(R"(
    editor.open("a.cu")
    editor.contains(editor.expect({ "1 unchecked" }).message, "its worker crashed")
    local server = editor.server()
    editor.set_line(1, '#include "endless.h"')
    vim.uv.kill(editor.await_worker(), "sigkill")
    editor.contains(editor.expect({ "1 unchecked" }).message, "its worker was killed")
    editor.set_line(1, "void f() { cudaSetDevice(0); }")
    editor.expect({ "1 unchecked-call" })
    editor.equal(editor.server(), server))");
}

} // namespace
} // namespace cudalint
