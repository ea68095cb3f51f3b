#include "cli/commands.h"
#include "cli/completion.h"
#include "model/file_kind.h"
#include "project/files/paths.h"

#include <CLI/CLI.hpp>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <functional>

namespace cudalint {
namespace {

/// What to do once the arguments have been read into the variables that it holds.
using Action = std::function<llvm::Expected<ExitStatus>()>;

using Words = std::vector<std::string>;

constexpr const char *otherCommands = R"(Other commands:
  cudalint rules         List the rules
  cudalint explain RULE  Say what a rule reports, and what the fault does on a GPU
  cudalint explain ERROR Say what causes a CUDA error, given its code, its name or a log
  cudalint lsp           Serve an editor, by the Language Server Protocol
  cudalint init          Write a commented .cudalint.yaml
  cudalint schema        Print the JSON schema of that file
  cudalint clean         Empty the cache

After '--' come a compiler's flags or a whole nvcc command, which is read and never run.
The exit status is 0 when clean, 1 with findings or a failed --fail-on-unchecked, and 2 when a file
could not be checked.)";

/// A script's unset variable must not switch an option off unnoticed.
std::string refuseEmpty(const std::string &value) { return value.empty() ? "it is empty" : ""; }

CLI::Option *addText(CLI::App &app, const char *name, const char *label, std::string &to,
                     const char *help) {
  return app.add_option(name, to, help)->check(refuseEmpty)->option_text(label);
}

void addRuleOptions(CLI::App &app, LintArguments &to) {
  const auto addList = [&](const char *name, std::vector<std::string> &rules, const char *help) {
    app.add_option(name, rules, help)
        ->delimiter(',')
        ->allow_extra_args(false)
        ->option_text("RULES");
  };
  app.option_defaults()->group("Rules");
  app.add_flag("--strict", to.strict, "Add the opt-in rules and the strict cases");
  addList("--select", to.select, "Run only these rules (comma-separated)");
  addList("--ignore", to.ignore, "Do not run these rules");
  app.add_flag("--unused-suppressions", to.unusedSuppressions,
               "Report NOLINT comments that silence nothing");
}

void addBuildOptions(CLI::App &app, LintArguments &to) {
  app.option_defaults()->group("Build")->take_last();
  app.add_option("-p", to.buildFolder, "The folder with compile_commands.json, or 'none'")
      ->option_text("DIR");
  app.add_option("--cuda-path", to.cudaPath, "The CUDA Toolkit, or 'none' to do without")
      ->option_text("DIR");
  // CMake passes this to whatever stands in for clang-tidy.
  app.add_option("--extra-arg-before")->group("");
}

void addOutputOptions(CLI::App &app, LintArguments &to) {
  const auto addChoice = [&](const char *name, std::string &choice,
                             const std::vector<std::string> &choices, const char *help) {
    app.add_option(name, choice, help)
        ->check(CLI::IsMember(choices))
        ->option_text(CLI::detail::join(choices, "|"));
  };
  app.option_defaults()->group("Output");
  addChoice("--format", to.format, {"text", "github", "sarif", "gitlab", "json"},
            "How to print the findings");
  addText(app, "--output", "FILE", to.output, "Write that format here, and print text");
  app.add_flag("--all", to.all, "List every finding, in the order of places");
  addChoice("--fail-on", to.failOn, {"warning", "error"}, "The mildest finding that exits with 1");
  app.add_flag("--fail-on-unchecked", to.failOnUnchecked,
               "Exit with 1 unless every kernel is fully checked");
  addChoice("--color", to.colour, {"auto", "always", "never"}, "When to colour the findings");
  app.add_flag("--coverage", to.coverage, "List the kernels that are not fully checked, and why");
  app.add_flag("--contracts", to.contracts, "List the limits that launchers do not check");
  app.add_flag("--statistics", to.statistics, "Count the accesses that were and were not checked");
  app.add_flag("-v,--verbose", to.verbose, "Show Clang's errors and the whole summary");
  addText(app, "--repro", "DIR", to.reproFolder, "Write programs there that show the faults");
  addChoice("--dump", to.dump, {"model", "trace"}, "Print what the rules read, not findings");
}

void addFilterOptions(CLI::App &app, LintArguments &to) {
  app.option_defaults()->group("Filters");
  addText(app, "--baseline", "FILE", to.baseline, "Leave out the findings that FILE lists");
  addText(app, "--write-baseline", "FILE", to.newBaseline, "List today's findings in FILE");
  addText(app, "--diff", "REF", to.revision, "Report only what changed since a git revision");
  addText(app, "--error", "CODE", to.gpuError, "Report only what can cause this CUDA error");
  addText(app, "--log", "FILE", to.log, "Rank the causes of the failure in this log; - for stdin");
}

void addFixOptions(CLI::App &app, LintArguments &to) {
  app.option_defaults()->group("Fixes");
  app.add_flag("--fix", to.fix, "Apply the safe fixes, and report what is left");
  app.add_flag("--show-fixes", to.showFixes, "Print those fixes as a diff, and change nothing");
  app.add_flag("--unsafe-fixes", to.unsafeFixes, "Add the fixes that can change behaviour");
}

void forbidCombinations(CLI::App &app) {
  const auto forbid = [&](const char *option, std::initializer_list<const char *> others) {
    for (const char *other : others)
      app.get_option(option)->excludes(other);
  };
  forbid("--dump", {"--format", "--output", "--write-baseline", "--fix", "--show-fixes",
                    "--coverage", "--fail-on-unchecked"});
  forbid("--write-baseline",
         {"--format", "--output", "--baseline", "--diff", "--error", "--fix", "--show-fixes"});
  forbid("--log", {"--error", "--write-baseline", "--dump", "--fix"});
  forbid("--repro", {"--write-baseline", "--dump", "--fix"});
  forbid("--contracts", {"--output", "--baseline", "--write-baseline", "--diff", "--error", "--log",
                         "--fix", "--show-fixes", "--repro", "--dump", "--fail-on-unchecked"});
  forbid("--show-fixes", {"--format", "--output", "--fix"});
  // The help would list these beside each flag.
  for (const char *flag :
       {"--fix", "--show-fixes", "--coverage", "--contracts", "--fail-on-unchecked"})
    app.get_option(flag)->option_text(" ");
}

/// Moves what follows `--` out of the words that CLI11 will read.
std::shared_ptr<LintArguments> takeCompilerCommand(Words &words) {
  auto arguments = std::make_shared<LintArguments>();
  if (const auto dashes = std::ranges::find(words, "--"); dashes != words.end()) {
    arguments->compilerCommand.emplace(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  return arguments;
}

/// A shell's `*.cu` or a hook may name `-x.cu`, which is a path on either side of `--`.
void markDashedFiles(Words &words) {
  const auto isDashedFile = [](const std::string &word) {
    return word.starts_with('-') && kindOf(word) != FileKind::Other && llvm::sys::fs::exists(word);
  };
  const auto dashes = std::ranges::find(words, "--");
  auto flags = dashes;
  for (auto word = dashes; word != words.end(); ++word)
    if (isDashedFile(*word))
      std::rotate(flags++, word, word + 1);
  if (flags != dashes && flags + 1 == words.end())
    words.pop_back(); // With no flags left, `--` would only turn the compile database off.
  for (std::string &word : words)
    if (isDashedFile(word))
      word.insert(0, "./");
}

Action describeLint(CLI::App &app, Words &words) {
  markDashedFiles(words);
  const std::shared_ptr<LintArguments> arguments = takeCompilerCommand(words);
  app.description("Finds bugs in CUDA source, with no GPU, build or annotations.");
  app.footer(otherCommands);
  app.set_version_flag("--version", "cudalint " + programVersion(), "Print the version and exit");
  app.add_option("PATH", arguments->paths, "Files and folders; the current folder by default")
      ->option_text("...");
  app.add_option("-j,--jobs", arguments->jobs, "Files to check at once; one a core by default")
      ->check(CLI::Range(1, 4096))
      ->take_last()
      ->option_text("N");
  app.add_flag("--no-cache", arguments->noCache, "Neither read nor write the cache");
  addRuleOptions(app, *arguments);
  addBuildOptions(app, *arguments);
  addOutputOptions(app, *arguments);
  addFilterOptions(app, *arguments);
  addFixOptions(app, *arguments);
  forbidCombinations(app);
  return [arguments] { return runLint(*arguments); };
}

Action describeLsp(CLI::App &app, Words &words) {
  const std::shared_ptr<LintArguments> arguments = takeCompilerCommand(words);
  app.description("Serves an editor on stdin and stdout, by the Language Server Protocol.");
  app.add_flag("--stdio")->group(""); // Some editors add it unasked.
  addRuleOptions(app, *arguments);
  addBuildOptions(app, *arguments);
  return [arguments] { return runLsp(*arguments); };
}

Action describeRules(CLI::App &app, Words &) {
  app.description("Lists the rules.");
  const CLI::Option *markdown =
      app.add_flag("--markdown")->description("Print the index of the rules' pages");
  return [markdown] { return runRules(markdown->count() > 0); };
}

Action describeExplain(CLI::App &app, Words &) {
  app.description("Explains a rule, or a CUDA error and its causes.");
  const auto words = std::make_shared<std::vector<std::string>>();
  app.add_option(
         "TOPIC", *words,
         "A rule, an error's code or name, a line of a log, or a log file; stdin by default")
      ->option_text("...");
  const CLI::Option *markdown = app.add_flag("--markdown")->description("Print the rule's page");
  return [=] { return runExplain(CLI::detail::join(*words, " "), markdown->count() > 0); };
}

Action describeInit(CLI::App &app, Words &) {
  app.description("Writes a commented .cudalint.yaml in the current folder.");
  return runInit;
}

Action describeSchema(CLI::App &app, Words &) {
  app.description("Prints the JSON schema of .cudalint.yaml.");
  return runSchema;
}

Action describeClean(CLI::App &app, Words &) {
  app.description("Empties the cache.");
  return runClean;
}

const std::map<std::string, Action (*)(CLI::App &, Words &)> commands{
    {"", describeLint},           {"lsp", describeLsp},   {"rules", describeRules},
    {"explain", describeExplain}, {"init", describeInit}, {"schema", describeSchema},
    {"clean", describeClean}};

/// Only the first argument can name a command, so that `cudalint src rules` lints two folders.
Action describe(CLI::App &app, Words &words) {
  if (words.empty() || words.front().empty() || !commands.contains(words.front()))
    return describeLint(app, words);
  const std::string name = words.front();
  words.erase(words.begin());
  app.name("cudalint " + name);
  return commands.at(name)(app, words);
}

std::map<std::string, CommandSyntax> syntaxOfCommands() {
  std::map<std::string, CommandSyntax> syntax;
  for (const auto &[command, describeCommand] : commands) {
    CLI::App app;
    Words none;
    describeCommand(app, none);
    syntax[command].help = app.get_description();
    for (const CLI::Option *option : app.get_options())
      if (option->nonpositional() && !option->get_group().empty())
        syntax[command].options.push_back({option->get_name(),
                                           llvm::StringRef(option->get_option_text()).trim().str(),
                                           option->get_description()});
  }
  return syntax;
}

} // namespace

std::string programVersion() { return CUDALINT_VERSION; }

llvm::Expected<ExitStatus> runCommandLine(std::vector<std::string> arguments) {
  if (!arguments.empty() && arguments.front() == "--complete") {
    printCompletions(llvm::ArrayRef(arguments).drop_front(), syntaxOfCommands(), llvm::outs());
    return Clean;
  }
  CLI::App app("", "cudalint");
  const Action action = describe(app, arguments);
  try {
    std::ranges::reverse(arguments); // CLI11 takes them from the back.
    app.parse(arguments);
  } catch (const CLI::CallForVersion &version) {
    llvm::outs() << version.what() << '\n';
    return Clean;
  } catch (const CLI::CallForHelp &) {
    llvm::outs() << app.help();
    return Clean;
  } catch (const CLI::ParseError &error) {
    return llvm::createStringError(std::string(error.what()) + " (see '" + app.get_name() +
                                   " --help')");
  }
  return action();
}

} // namespace cudalint
