#include "install/installation.h"

namespace cudalint {
namespace {

class Completion : public testing::Test, protected Sandbox {
protected:
  Strings candidates(const std::string &words) {
    return linesOf(lint("--complete " + words + " | cut -f 1").out);
  }
};

TEST_F(Completion, OffersCommandsOptionsAndTheirValues) {
  EXPECT_THAT(candidates("exp"), ElementsAre("explain"));
  EXPECT_THAT(candidates("src --fail"), ElementsAre("--fail-on", "--fail-on-unchecked"));
  EXPECT_THAT(candidates("--con"), ElementsAre("--contracts"));
  EXPECT_THAT(candidates("--fail-on ''"), ElementsAre("warning", "error"));
  EXPECT_THAT(candidates("--select shared-race,double-f"), ElementsAre("shared-race,double-free"));
  EXPECT_THAT(candidates("explain double-f"), ElementsAre("double-free"));
  EXPECT_THAT(candidates("rules --ma"), ElementsAre("--markdown"));
}

TEST_F(Completion, LeavesPathsAndCompilerFlagsToTheShell) {
  write("examples/a.cu", "");
  for (const char *words : {"", "''", "ex", "src exp", "-p ''", "a.cu -- --fail", "--extra"})
    EXPECT_THAT(candidates(words), IsEmpty()) << words;
}

TEST_F(Completion, WorksInBashZshAndFish) {
  write("kernel.cu", "");
  write("../bashrc", "source ../prefix/share/bash-completion/completions/cudalint");
  write("../.zshrc",
        "fpath+=($PWD/../prefix/share/zsh/site-functions); autoload compinit; compinit -uD");
  write("../terminal.zsh", R"sh(zmodload zsh/zpty
    zpty shell "$@"
    zpty -w shell $'cudalint kern\t--col\tnev\t--select double-f\t\C-aecho >../typed '
    zpty -w shell exit
    zpty -r shell)sh");
  ASSERT_EQ(shell(withInstalledProgram).status, 0);
  for (const std::string command : {"bash --rcfile ../bashrc", "zsh -d --emacs"})
    EXPECT_EQ(shell("rm -f ../typed; HOME=$PWD/.. ZDOTDIR=$PWD/.. TERM=xterm timeout 60 zsh -f "
                    "../terminal.zsh " +
                    command + " >&2; cat ../typed")
                  .out,
              "cudalint kernel.cu --color never --select double-free\n")
        << command;
  const Outcome fish = shell(R"sh(HOME=$PWD/.. fish --no-config -c '
    source ../prefix/share/fish/vendor_completions.d/cudalint.fish
    complete -C "cudalint kern"; complete -C "cudalint --fail-on "' | cut -f 1 | sort)sh");
  EXPECT_THAT(linesOf(fish.out), ElementsAre("error", "kernel.cu", "warning"));
}

} // namespace
} // namespace cudalint
