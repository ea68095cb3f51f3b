#include "repro/program_arguments.h"

#include "analysis/terms/rounding.h"
#include "analysis/trace/pointers.h"
#include "model/walk.h"
#include "policy/wording.h"

namespace cudalint {
namespace {

constexpr Int pointerBytes = 8;

/// The position in `call`, which is as in `atof(argv[2])`, or 0.
size_t positionIn(Place call, const Object *argv) {
  const llvm::StringRef index = call ? call.text().split(argv->name + "[").second : "";
  size_t position = 0;
  return index.split(']').first.getAsInteger(10, position) ? 0 : position;
}

/// Which of the program's arguments a number is read from, or 0.
Int positionOf(Situation &situation, const ParsedNumber &parsed, const Object *argv) {
  for (const Target &target : targetsOf(situation.terms, parsed.text, situation.terms.truth(true)))
    for (const auto &[offset, word] : situation.cellsOf(argv))
      if (target.object && target.object == pointee(word) && target.offset->is(0))
        return offset / pointerBytes;
  // `std::stoi` is handed a copy of the text.
  return positionIn(parsed.place, argv);
}

/// A search takes any count that is large enough, and a user wants the least.
Int fewestArguments(Situation &situation, Term argc) {
  Terms &terms = situation.terms;
  llvm::SmallVector<Term, 16> watched(situation.conditions);
  for (const Launch &launch : situation.trace.launches)
    llvm::append_range(watched,
                       llvm::concat<const Term>(launch.grid, launch.block, launch.arguments));
  for (const Allocation &allocation : situation.trace.allocations)
    if (allocation.object->size)
      watched.push_back(allocation.object->size);
  const Int most = situation.valueOf(argc);
  const auto changesNothing = [&](Int count) {
    Substitution chosen(terms);
    Substitution fewer(terms);
    chosen.set(argc, terms.number(most));
    fewer.set(argc, terms.number(count));
    return llvm::all_of(watched, [&](Term term) { return isSameValue(chosen(term), fewer(term)); });
  };
  Int count = 1;
  while (count < most && !changesNothing(count))
    ++count;
  return count;
}

} // namespace

llvm::DenseSet<Term> planCommandLine(Situation &situation, Recipe &recipe) {
  llvm::DenseSet<Term> settable;
  const llvm::ArrayRef<Term> parameters = situation.arguments();
  if (parameters.size() < 2 || !pointee(parameters[1]))
    return settable;
  settable.insert(parameters[0]);
  std::vector<std::string> &words = recipe.commandLine;
  words.resize(static_cast<size_t>(fewestArguments(situation, parameters[0]) - 1));
  // Where an argument is read twice, the reading that the fault depends on decides.
  for (const bool isPinned : {true, false})
    for (const ParsedNumber &parsed : situation.trace.sources.parsed) {
      const auto position =
          static_cast<size_t>(positionOf(situation, parsed, pointee(parameters[1])));
      if (position == 0 || position > words.size() || situation.isPinned(parsed.number) != isPinned)
        continue;
      const std::string word = toString(situation.valueOf(parsed.number));
      if (words[position - 1].empty())
        words[position - 1] = word;
      if (words[position - 1] == word)
        settable.insert(parsed.number);
    }
  // The analysis does not follow these, so any number will do.
  llvm::DenseSet<const Function *> seen;
  for (const CallSite &site : situation.trace.callSites)
    if (seen.insert(site.callee).second)
      forEachNode(site.callee->body, [&](const Node &node) {
        if (node.op != Op::Call ||
            !llvm::is_contained({"atof", "strtod", "strtof", "stod", "stof"}, node.function->name))
          return;
        const size_t position = positionIn(node.place, pointee(parameters[1]));
        if (position > 0 && position <= words.size() && words[position - 1].empty())
          words[position - 1] = "1";
      });
  for (const auto [index, word] : llvm::enumerate(words))
    if (word.empty()) {
      word = text("ARGUMENT{0}", index + 1);
      recipe.cautions.push_back(text("The witness has no value for {0}: put in your own.", word));
    }
  return settable;
}

} // namespace cudalint
