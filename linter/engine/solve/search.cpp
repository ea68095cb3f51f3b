#include "engine/solve/search.h"

#include "engine/solve/circuit.h"
#include "engine/solve/problem.h"
#include "engine/solve/starting_values.h"

#include <llvm/ADT/SetVector.h>

#include <cmath>

namespace cudalint {
namespace {

using Wire = Circuit::Wire;

/// In values computed.
constexpr int64_t mostWorkOfOneSearch = 200'000;
constexpr unsigned deepestDetour = 5;
/// A program that has cost this much is so tangled that long searches in it rarely succeed.
constexpr int64_t workOfTangledTrace = 6'000'000;

class Search {
public:
  Search(Terms &terms, const Question &question, Sample sample, SearchHistory &history)
      : terms(terms), sample(sample), bystanders(history.bystanders),
        mostWork(mostWorkOfOneSearch / (1 + (history.work / workOfTangledTrace * 4))),
        problem(terms, question) {
    for (const auto &[follower, leader] : problem.twins)
      circuit.join(follower, leader);
    if (question.growing)
      growing = circuit.add(question.growing);
    for (const Term condition : problem.conditions)
      constraints.insert(circuit.add(condition));
    StartingValues starting(sample, problem.subjects());
    for (const Term variable : problem.variables) {
      Int value = starting.next(variable);
      // A witness that grows from here must not be absurd from the start.
      if (question.growing && isSize(variable))
        value =
            std::min(value, std::max(mostThatIsOrdinary(variable) / 16, domainOf(variable).low));
      if (isBystander(variable))
        value = bystanders.lookup_or(variable, value);
      if (!problem.twins.contains(variable))
        circuit.set(circuit.add(variable), question.preferred.contains(variable)
                                               ? question.preferred.lookup(variable)
                                               : value);
    }
    // A dispatch's case leaves no choice, and a repair must look elsewhere.
    for (const Term part : conjuncts(question.goal))
      if (part->kind == Kind::Equals && (*part)[0]->isVariable() &&
          domainOf((*part)[0]).contains(part->value)) {
        circuit.set(circuit.add((*part)[0]), part->value);
        given.insert(circuit.add((*part)[0]));
      }
    circuit.settle();
  }

  std::optional<Scenario::Values> run(const Question &question) {
    if (!satisfy() || (question.growing && !grow(question)))
      return std::nullopt;
    return finish();
  }

  int64_t work() const { return circuit.work(); }
  bool isExhausted() const { return work() > mostWork; }

private:
  /// An unknown that only decides whether the program gets this far, such as the result of `fseek`.
  bool isBystander(Term variable) const {
    return variable->has(OnHavoc) && !llvm::is_contained(problem.subjects(), variable);
  }

  bool holds(Wire condition) const { return circuit.valueOf(condition).value_or(0) != 0; }
  bool is(Wire condition, bool wanted) const {
    return circuit.valueOf(condition) && holds(condition) == wanted;
  }
  Int valueOf(Wire variable) const { return circuit.valueOf(variable).value_or(0); }

  ptrdiff_t failuresOf(Wire variable) {
    const auto [slot, isNew] = constraintsOf.try_emplace(variable);
    if (isNew)
      llvm::copy_if(circuit.dependents(variable), std::back_inserter(slot->second),
                    [&](Wire wire) { return constraints.contains(wire); });
    return llvm::count_if(slot->second, [&](Wire constraint) { return !holds(constraint); });
  }

  /// Values near each edge that the condition has in this variable, and a few round ones.
  std::vector<Int> candidates(Wire variable, llvm::ArrayRef<Wire> path) {
    const Term term = circuit.termOf(variable);
    if (term->isRealVariable())
      return {realBits(0.5),   realBits(1), realBits(100),
              realBits(65536), realBits(0), realBits(-1)};
    const Int current = valueOf(variable);
    std::vector<Int> found{0, 1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 4096, 1 << 20};
    llvm::SmallVector<std::pair<Term, Int>, 8> edges;
    for (const Wire wire : llvm::reverse(path)) {
      const Term part = circuit.termOf(wire);
      if (edges.size() > 12 || (part->kind != Kind::Remainder && !part->isComparison()))
        continue;
      if (part->isComparison())
        edges.emplace_back(part, valueOf(circuit.add((*part)[0])));
      else if (const Int divisor = valueOf(circuit.add((*part)[1])); divisor > 0)
        for (const Int more : {0, 1, 2})
          found.push_back((floorQuotient(current, divisor) + more) * divisor);
    }
    // A long step shows the slope behind a division.
    for (const Int step : edges.empty() ? std::vector<Int>() : std::vector<Int>{1, 1 << 16}) {
      circuit.changeAlong(variable, current + step, path);
      for (const auto &[edge, here] : edges)
        if (const Int rise = valueOf(circuit.add((*edge)[0])) - here; rise != 0)
          for (const Int nudge : {Int{-1}, Int{0}, Int{1}, step / 64})
            found.push_back(current + (saturatingProduct(edge->value - here, step) / rise) + nudge);
    }
    llvm::sort(found);
    found.erase(llvm::unique(found), found.end());
    const Range domain = domainOf(term);
    llvm::erase_if(found, [&](Int value) { return !domain.contains(value) || value == current; });
    return found;
  }

  /// How far a change strays from what is ordinary.
  double distance(Term variable, Int from, Int to) const {
    const auto size = [](Int value) {
      return std::log(1.0 + static_cast<double>(magnitude(value)));
    };
    const bool isUnusual = (to <= 0 && isSize(variable)) ||
                           (variable->role == Role::ArgumentCount && usesDefaults(sample));
    // An awkward size should divide by no more than it must.
    const bool staysAwkward = sample != Sample::Round && isSize(variable) && to > 0;
    const int twos = staysAwkward ? llvm::countr_zero(static_cast<uint64_t>(to)) : 0;
    return std::abs(size(to) - size(from)) + (0.2 * twos) + (isUnusual ? 100 : 0);
  }

  struct Move {
    double distance = 0;
    Wire variable = 0;
    Int value = 0;

    auto operator<=>(const Move &) const = default;
  };

  /// The smallest changes of one variable that turn `failed` as wanted, whatever else they break.
  std::vector<Move> movesFor(Wire failed, bool wanted) {
    constexpr size_t mostOfOneVariable = 4;
    std::vector<Move> moves;
    for (const Term term : terms.hostVariables(circuit.termOf(failed))) {
      if (isExhausted())
        break;
      const Wire variable = circuit.add(term);
      if (variable == pinned || given.contains(variable))
        continue;
      const Int current = valueOf(variable);
      const std::vector<Wire> path = circuit.path(variable, failed);
      std::vector<Move> own;
      for (const Int candidate : candidates(variable, path))
        if (!tried.contains({variable, static_cast<int64_t>(candidate)}))
          own.push_back({distance(term, current, candidate), variable, candidate});
      llvm::sort(own);
      const size_t first = moves.size();
      for (const Move &move : own) {
        circuit.changeAlong(variable, move.value, path);
        if (is(failed, wanted))
          moves.push_back(move);
        if (moves.size() == first + mostOfOneVariable)
          break;
      }
      circuit.changeAlong(variable, current, path);
    }
    llvm::sort(moves);
    return moves;
  }

  /// Changes one variable so that `failed` turns as wanted, and breaks as little as it can.
  bool repair(Wire failed, bool wanted) {
    std::optional<Move> best;
    ptrdiff_t mostCured = 0;
    for (const Move &move : movesFor(failed, wanted)) {
      const Int current = valueOf(move.variable);
      const ptrdiff_t before = failuresOf(move.variable);
      circuit.change(move.variable, move.value);
      const ptrdiff_t cured = before - failuresOf(move.variable);
      circuit.change(move.variable, current);
      if (!best || cured > mostCured) {
        best = move;
        mostCured = cured;
      }
      if (cured > 0 || isExhausted())
        break;
    }
    if (best) {
      change(best->variable, best->value);
      tried.insert({best->variable, static_cast<int64_t>(best->value)});
    }
    return best.has_value();
  }

  /// Undoes the changes of an attempt that fails.
  bool attempt(llvm::function_ref<bool()> changes) {
    const size_t mark = journal.size();
    if (changes())
      return true;
    for (; journal.size() > mark; journal.pop_back()) {
      const auto [variable, value] = journal.back();
      tried.erase({variable, static_cast<int64_t>(valueOf(variable))});
      circuit.change(variable, value);
    }
    return false;
  }

  /// The conditions of the choices that `wire` gets its present value through.
  void collectForks(Wire wire, llvm::SmallSetVector<Wire, 8> &forks,
                    llvm::SmallDenseSet<Wire, 32> &seen) {
    constexpr size_t mostForks = 4;
    const Term term = circuit.termOf(wire);
    if (term->isLeaf() || forks.size() == mostForks || !seen.insert(wire).second)
      return;
    if (term->kind == Kind::Choice) {
      const Wire condition = circuit.add((*term)[0]);
      forks.insert(condition);
      collectForks(circuit.add((*term)[holds(condition) ? 1 : 2]), forks, seen);
      return;
    }
    for (const Term operand : term->operands)
      collectForks(circuit.add(operand), forks, seen);
  }

  /// Where no single change turns a condition, works on its parts, or takes another arm of a
  /// choice.
  bool achieve(Wire goal, bool wanted, unsigned depth) {
    if (is(goal, wanted) || repair(goal, wanted))
      return true;
    if (depth == 0 || isExhausted())
      return false;
    const Term term = circuit.termOf(goal);
    if (term->kind == Kind::And || term->kind == Kind::Or) {
      const auto achievePart = [&](Term part) {
        return achieve(circuit.add(part), wanted, depth - 1);
      };
      if ((term->kind == Kind::And) != wanted)
        return llvm::any_of(term->operands, achievePart);
      return attempt([&] { return llvm::all_of(term->operands, achievePart) && is(goal, wanted); });
    }
    llvm::SmallSetVector<Wire, 8> forks;
    llvm::SmallDenseSet<Wire, 32> seen;
    collectForks(goal, forks, seen);
    const auto takesOtherArm = [&](Wire fork) {
      return attempt([&] {
        return achieve(fork, !holds(fork), depth - 1) && achieve(goal, wanted, depth / 3);
      });
    };
    return llvm::any_of(forks, takesOtherArm) || shrinkTogether(goal, wanted);
  }

  /// The sizes of which `term` takes the least, or the greatest.
  llvm::SmallSetVector<Wire, 4> sizesUnder(Term term, Kind extreme) {
    llvm::SmallSetVector<Wire, 4> sizes;
    forEachSubterm(term, OnHost, [&](Term part) {
      if (part->kind == extreme &&
          llvm::none_of(part->operands, std::mem_fn(&TermNode::isConstant)))
        for (const Term variable : terms.hostVariables(part))
          if (isSize(variable))
            sizes.insert(circuit.add(variable));
    });
    return sizes;
  }

  /// The greater of two sizes shrinks only if both do.
  bool shrinkTogether(Wire goal, bool wanted) {
    const auto sizes = sizesUnder(circuit.termOf(goal), Kind::Max);
    for (Int most = 1024; !sizes.empty() && most >= 8; most /= 2)
      if (attempt([&] {
            for (const Wire size : sizes)
              if (valueOf(size) > most && size != pinned && !given.contains(size))
                change(size, most);
            return is(goal, wanted);
          }))
        return true;
    return false;
  }

  bool satisfy() {
    for (size_t round = 0; round < (2 * constraints.size()) + 4; ++round) {
      const auto *failed =
          llvm::find_if(constraints, [&](Wire constraint) { return !holds(constraint); });
      if (failed == constraints.end())
        return true;
      if (!achieve(*failed, true, deepestDetour))
        break;
    }
    return false;
  }

  void change(Wire variable, Int value) {
    journal.emplace_back(variable, valueOf(variable));
    circuit.change(variable, value);
  }

  /// Takes a loop's counter as far on as the constraints let it go.
  void advance(Wire counter) {
    Int last = valueOf(counter);
    journal.emplace_back(counter, last);
    const auto reaches = [&](Int step) {
      circuit.change(counter, last + step);
      return last + step <= INT32_MAX && failuresOf(counter) == 0;
    };
    // One that nothing bounds has no last iteration.
    Int step = reaches(INT32_MAX - last) ? 0 : std::max<Int>(last, 1);
    for (; step > 0 && reaches(step); step *= 2)
      last += step;
    for (const Int precision = last / 16; step > precision; step /= 2)
      last += reaches(step) ? step : 0;
    circuit.change(counter, last);
  }

  /// Sets a size, and mends what that breaks, such as another size that must equal it.
  bool enlarge(Wire size, Int value, llvm::ArrayRef<Wire> counters) {
    const Int before = valueOf(growing);
    return domainOf(circuit.termOf(size)).contains(value) && attempt([&] {
             change(size, value);
             pinned = size;
             const bool isMended = failuresOf(size) == 0 || satisfy();
             pinned.reset();
             if (isMended)
               llvm::for_each(counters, [&](Wire counter) { advance(counter); });
             return isMended && valueOf(growing) >= before;
           });
  }

  /// Whether `growing` follows a size at all, directly or through the loops that it bounds.
  bool isFactor(Wire size, llvm::ArrayRef<Wire> counters) {
    // The far larger size may break a cap that leaves room enough.
    return growsWith(size, 4096, counters) || (!counters.empty() && growsWith(size, 4, counters));
  }

  bool growsWith(Wire size, Int factor, llvm::ArrayRef<Wire> counters) {
    const Int before = valueOf(growing);
    bool grows = false;
    attempt([&] {
      const ptrdiff_t broken = failuresOf(size);
      change(size, (valueOf(size) + 1) * factor);
      if (valueOf(growing) <= before && failuresOf(size) == broken)
        llvm::for_each(counters, [&](Wire counter) { advance(counter); });
      grows = valueOf(growing) > before + (before / 2);
      return false;
    });
    return grows;
  }

  /// The smaller of two sizes grows only if both do.
  bool growTogether(const Question &question) {
    constexpr Int largest = 1 << 20;
    const auto sizes = sizesUnder(question.growing, Kind::Min);
    for (Int value = 1024; !sizes.empty() && value <= largest; value *= 2) {
      for (const Wire size : sizes)
        change(size, value);
      if (satisfy() && valueOf(growing) > question.beyond)
        return true;
    }
    return false;
  }

  /// Doubles the smallest size again and again, so that no extent is absurd unless it must be.
  bool grow(const Question &question) {
    // A length that is held to a capacity is the likeliest to pass a low limit.
    if (question.beyond < UINT16_MAX && attempt([&] { return growTogether(question); }))
      return true;
    llvm::SmallVector<Wire, 4> counters;
    llvm::SmallVector<Wire, 8> sizes;
    for (const Term variable : terms.hostVariables(question.growing))
      if (variable->role == Role::HostCounter)
        advance(counters.emplace_back(circuit.add(variable)));
    for (const Term variable : problem.variables)
      if (isSize(variable) && !question.preferred.contains(variable) && !isBystander(variable) &&
          !problem.twins.contains(variable) && isFactor(circuit.add(variable), counters))
        sizes.push_back(circuit.add(variable));
    while (valueOf(growing) <= question.beyond) {
      if (sizes.empty() || isExhausted())
        return !isExhausted() && growTogether(question);
      const auto rank = [&](Wire size) {
        return std::pair(2 * valueOf(size) > mostThatIsOrdinary(circuit.termOf(size)),
                         valueOf(size));
      };
      Wire *smallest =
          llvm::min_element(sizes, [&](Wire left, Wire right) { return rank(left) < rank(right); });
      const Int current = std::max<Int>(valueOf(*smallest), 1);
      const auto suffices = [&](Int eighths) {
        return attempt([&] {
          return enlarge(*smallest, current + (current / 8 * eighths), counters) &&
                 valueOf(growing) > question.beyond;
        });
      };
      const bool isNear = current >= 8 && valueOf(growing) > question.beyond / 2;
      if (!(isNear && (suffices(1) || suffices(4))) && !enlarge(*smallest, 2 * current, counters))
        sizes.erase(smallest);
    }
    return true;
  }

  void takeLastIteration(Wire counter) {
    constexpr Int mostIterations = 1 << 20;
    const Int first = valueOf(counter);
    Int last = first;
    for (Int step = mostIterations; step > 0 && last < mostIterations; step /= 2) {
      circuit.change(counter, last + step);
      last += failuresOf(counter) == 0 ? step : 0;
    }
    circuit.change(counter, last < mostIterations ? last : first);
  }

  Scenario::Values finish() {
    Scenario::Values values;
    for (const Term variable : problem.variables) {
      if ((sample == Sample::Reversed || sample == Sample::SourceAtEnd) &&
          variable->role == Role::HostCounter)
        takeLastIteration(circuit.add(variable));
      values[variable] = valueOf(circuit.add(variable));
      if (isBystander(variable))
        bystanders[variable] = values[variable];
    }
    return values;
  }

  Terms &terms;
  Sample sample;
  llvm::DenseMap<Term, Int> &bystanders;
  int64_t mostWork;
  Problem problem;
  Wire growing = 0;
  std::optional<Wire> pinned;                ///< No repair may change it.
  llvm::SmallDenseSet<Wire, 4> given;        ///< The goal itself says what these are.
  std::vector<std::pair<Wire, Int>> journal; ///< Each variable that was changed, and what it was.
  Circuit circuit;
  llvm::SmallSetVector<Wire, 16> constraints;
  llvm::DenseMap<Wire, std::vector<Wire>> constraintsOf;
  llvm::DenseSet<std::pair<Wire, int64_t>> tried;
};

} // namespace

std::optional<Scenario::Values> searchValues(Terms &terms, const Question &question, Sample sample,
                                             SearchHistory &history) {
  Search search(terms, question, sample, history);
  std::optional<Scenario::Values> values = search.run(question);
  history.work += search.work();
  history.ranOut = !values && search.isExhausted();
  return values;
}

} // namespace cudalint
