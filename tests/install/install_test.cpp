#include "install/installation.h"

namespace cudalint {
namespace {

class Install : public testing::Test, protected Sandbox {
protected:
  /// Lints with the program under `prefix`, on what looks like a machine without the source tree,
  /// LLVM, the toolkit or the bundled libraries: first with a newer gcc that lacks its C++ headers,
  /// then with no compiler's or system's headers at all.
  void expectSelfContained(const std::string &prefix) {
    write("a.cu", std::string("#include <vector>\n") + faultyKernel);
    write("../isolated", R"sh(set -e
      build=$(dirname "$(command -v cudalint)") llvm=$(llvm-config-22 --libdir)
      for library in $(ldd "$build/cudalint" | grep -o '/\S*/lib\(z3\|yaml-cpp\)\.so\S*'); do
        mount --bind /dev/null "$library"
      done
      newer=/usr/lib/gcc/$(uname -m)-linux-gnu
      if [[ -d $newer ]]; then
        mount -t tmpfs none "$newer" && mkdir "$newer/99" && touch "$newer/99/crtbegin.o"
      fi
      for folder in "${@:2}" "$llvm" /usr/local/cuda* "$build" "$REPOSITORY"; do
        [[ ! -d $folder ]] || mount -t tmpfs none "$folder"
      done
      exec env -i XDG_CACHE_HOME="$(mktemp -d "$PWD/../cache-XXXXXX")" "$1/bin/cudalint" -v a.cu)sh");
    expectNotices(prefix);
    if (shell("unshare --map-root-user --mount true").status != 0)
      GTEST_SKIP() << "this system lets no user make a mount namespace";
    const std::string command = "unshare --map-root-user --mount bash ../isolated " + prefix;
    for (const char *hidden : {"", " /usr/include /usr/lib/gcc"}) {
      const Outcome outcome = shell(command + hidden);
      EXPECT_THAT(outcome.places(), ElementsAre("a.cu:3")) << hidden << outcome.err;
      EXPECT_THAT(outcome.err, Not(HasSubstr("Partly understood"))) << hidden;
    }
  }

  void expectNotices(const std::string &prefix) {
    for (const std::string name : {"llvm", "clang", "cli11", "libz3", "libyaml-cpp"})
      EXPECT_THAT(contentsOf(path(prefix + "/share/doc/cudalint/notices/" + name + ".txt")),
                  testing::ContainsRegex("Copyright|Apache License"))
          << name;
  }
};

TEST_F(Install, TheTarballWorksAnywhereAndTheWheelHoldsTheSameProgram) {
  const Outcome outcome = shell(R"sh(set -e; cd ..
    "$REPOSITORY/scripts/package" "$(dirname "$(command -v cudalint)")" dist
    tar -xf dist/*.tar.gz && mv cudalint-* moved
    python3 -m venv venv && venv/bin/pip install --no-index --disable-pip-version-check dist/*.whl
    cmp venv/bin/cudalint moved/bin/cudalint)sh");
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  expectSelfContained("../moved");
  expectSelfContained("../venv");
  shell("../venv/bin/pip uninstall --yes cudalint");
  EXPECT_EQ(shell("find ../venv -type f -path '*/venv/*cudalint*'").out, "");
}

// The compiler's cache spares this a second compilation.
TEST_F(Install, ACloneInstallsOverAnEarlierInstallation) {
  write("../prefix/lib/cudalint/outdated", "");
  write("../prefix/bin/cudalint", "");
  write("../prefix/bin/unrelated", "");
  const Outcome outcome = shell(withOrigin + withCompilersCache + R"sh(
    set -e; cd ..
    git clone -q "file://$PWD/origin" clone
    clone/dev install prefix
    rm -rf clone)sh");
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(filesUnder(path("../prefix/bin")), ElementsAre("cudalint", "unrelated"));
  EXPECT_THAT(filesUnder(path("../prefix/lib/cudalint")), Not(testing::Contains("outdated")));
  expectSelfContained("../prefix");
}

TEST_F(Install, PipBuildsItFromAGitUrl) {
  const Outcome outcome = shell(withOrigin + withCompilersCache + withOfflinePython + R"sh(
    set -e; cd ..
    python3 -m venv venv && venv/bin/pip install "git+file://$PWD/origin"
    rm -rf origin)sh");
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  expectSelfContained("../venv");
}

TEST_F(Install, PipSaysWhatToInstallWhereThereIsNoCompiler) {
  const Outcome outcome = shell(withOrigin + withOfflinePython + R"sh(
    set -e; cd ..
    python3 -m venv venv && mkdir few
    ln -s $(command -v bash dirname git realpath sed uname cat) few
    XDG_DATA_HOME=$PWD/data PATH=$PWD/few venv/bin/pip install "git+file://$PWD/origin")sh");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("put micromamba, mamba or conda on the PATH"));
  EXPECT_THAT(outcome.err, HasSubstr("apt-get install clang-22"));
}

TEST_F(Install, PipRefusesANamedWheelThatIsNotRight) {
  const Outcome prepared = shell("python3 -m venv ../venv && uname -m");
  ASSERT_EQ(prepared.status, 0) << prepared.err;
  const std::string name = "cudalint-1-py3-none-linux_" + linesOf(prepared.out).at(0) + ".whl";
  write(name, "text");
  const std::pair<std::string, std::string> refusals[] = {
      {"wheel=" + name, "by an absolute path or a URL"},
      {"wheel=$PWD/other.whl", "is not the name of a wheel of cudalint"},
      {"wheel=$PWD/absent/" + name, "cannot read"},
      {"wheel=$PWD/" + name, "is not a wheel"},
      {"wheel=file://$PWD/" + name + "#sha256=00", "not sha256=00"},
      {"whele=x", "the only setting is 'wheel'"}};
  const std::string install =
      withOfflinePython + R"(../venv/bin/pip install "$REPOSITORY" --config-settings=)";
  for (const auto &[setting, cause] : refusals) {
    const Outcome outcome = shell(install + setting);
    EXPECT_EQ(outcome.status, 1) << setting;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST_F(Install, NoLibraryIsLoadedFromTheFolderBeingLinted) {
  const Outcome outcome = shell("LD_DEBUG=libs cudalint --version 2>&1 | grep 'trying file='");
  EXPECT_THAT(linesOf(outcome.out),
              testing::AllOf(Not(IsEmpty()), testing::Each(HasSubstr("file=/"))));
}

class CMakeTarget : public testing::TestWithParam<std::string>, protected Sandbox {};

TEST_P(CMakeTarget, LintsWithTheBuildsFlags) {
  write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(demo CXX)
find_package(cudalint REQUIRED)
add_library(demo OBJECT EXCLUDE_FROM_ALL "my src/a.cpp")
target_compile_definitions(demo PRIVATE WIDTH=4)
cudalint_add_target(lint PATHS "my src")
cudalint_add_target(lint-errors ALL OPTIONS --fail-on error)
)");
  write("my src/a.cpp", "#if WIDTH == 4\nvoid f() { cudaSetDevice(0); }\n#endif\n");
  write("other.cu", faultyKernel);
  const Outcome configured =
      shell(withInstalledProgram + "cmake -B ../elsewhere -G '" + GetParam() + "'");
  ASSERT_EQ(configured.status, 0) << configured.err;
  const Outcome named = shell("cmake --build ../elsewhere --target lint");
  EXPECT_THAT(named.places(), ElementsAre("my src/a.cpp:2"));
  EXPECT_NE(named.status, 0);
  const Outcome all = shell("cmake --build ../elsewhere");
  EXPECT_THAT(all.places(), ElementsAre("my src/a.cpp:2", "other.cu:2"));
  EXPECT_EQ(all.status, 0);
}

INSTANTIATE_TEST_SUITE_P(Generators, CMakeTarget, testing::Values("Ninja", "Unix Makefiles"),
                         [](const auto &each) { return each.index ? "Makefiles" : "Ninja"; });

} // namespace
} // namespace cudalint
