#include "engine/kernel/index_shapes.h"

#include "engine/solve/scenario.h"
#include "engine/threads/loaded_data.h"

namespace cudalint {
namespace {

bool isFromReals(Term value) {
  bool found = false;
  forEachSubterm(value, OnData, [&](Term part) {
    found |= part->isRealVariable() ||
             (part->kind == Kind::Opaque &&
              llvm::any_of(part->operands, std::mem_fn(&TermNode::isRealVariable)));
  });
  return found;
}

} // namespace

bool growsWithPlace(Term value) {
  if (value->isVariable())
    return value->role == Role::Block || value->role == Role::Data;
  return value->has(OnBlock | OnData) && value->kind != Kind::Remainder &&
         llvm::any_of(value->operands.drop_front(value->kind == Kind::Choice ? 1 : 0),
                      growsWithPlace);
}

bool isFromFlatIndex(const NarrowIndex &index) {
  bool isTakenApart = false;
  forEachSubterm(index.value, OnBlockX, [&](Term part) {
    isTakenApart |= (part->kind == Kind::Quotient || part->kind == Kind::Remainder) &&
                    (*part)[0]->has(OnBlockX) && (*part)[0]->has(OnThreadX) &&
                    (*part)[1]->has(OnHost);
  });
  return isTakenApart;
}

bool picksRowOfTable(const NarrowIndex &index) {
  Variables loaded;
  collectVariables(index.value, OnData, loaded);
  return llvm::any_of(loaded, [&](Term value) {
    const auto bounds = [&](Term test) {
      return test->isComparison() && coefficientOf((*test)[0], value) != 0 &&
             llvm::any_of(summandsOf((*test)[0]),
                          [](Term part) { return part->has(OnHost) && !part->has(OnData); });
    };
    return value->has(OnBlock) && value->operands.size() == 1 && !isFromReals((*value)[0]) &&
           mentions(index.value, value) && llvm::none_of(conjuncts(index.when), bounds);
  });
}

std::string nameOfLoaded(const KernelRun &run, Term loaded) {
  constexpr size_t longest = 32;
  const auto read = llvm::find_if(run.steps, [&](const Step &step) {
    return step.kind == Step::Kind::Read && step.object && isLoadedBy(step, loaded);
  });
  const std::string spelled = read == run.steps.end() ? "" : read->place.spelling();
  return spelled.ends_with("]") && spelled.size() <= longest ? spelled : "the loaded index";
}

Term withoutWraps(Terms &terms, Term offset) {
  Substitution plain(terms);
  for (const Term part : summandsOf(offset))
    if (part->kind == Kind::Wrap)
      plain.set(part, (*part)[0]);
  return plain(offset);
}

Term withoutAnyWrap(Terms &terms, Term term) {
  llvm::SmallVector<Term, 4> wraps;
  forEachSubterm(term, OnCoordinates, [&](Term part) {
    if (part->kind == Kind::Wrap && magnitude(part->value) == 32)
      wraps.push_back(part);
  });
  // A term is younger than its parts, so the inner ones are done first.
  llvm::sort(wraps, [](Term left, Term right) { return left->id < right->id; });
  Substitution plain(terms);
  for (const Term wrap : wraps)
    plain.set(wrap, plain((*wrap)[0]));
  return plain(term);
}

Term hostBoundOf(Terms &terms, Term loaded, Term when) {
  for (const Term test : conjuncts(when))
    for (const Term part :
         test->isInequality() ? summandsOf(test->operands[0]) : llvm::ArrayRef<Term>())
      if (part->has(OnHost) && !part->has(OnData | OnCoordinates) &&
          test == terms.less(loaded, part))
        return part;
  return nullptr;
}

Term rowsLieApart(Terms &terms, const NarrowIndex &index) {
  const Term value = withoutWraps(terms, unwrapped(index.value));
  Term column = value;
  llvm::SmallVector<Term, 2> strides;
  for (const Term part : summandsOf(value)) {
    Term stride = terms.number(coefficientOf(value, part));
    for (const Term factor : part->kind == Kind::Product ? part->operands : llvm::ArrayRef<Term>())
      if (!factor->has(OnCoordinates | OnData))
        stride = terms.multiply(stride, factor);
    if (!stride->has(OnHost))
      continue;
    column = terms.linear({column, part}, {1, -coefficientOf(value, part)}, 0);
    strides.push_back(stride);
  }
  // The strides of the outer dimensions are multiples of that of a row.
  const auto *ofRow = llvm::find_if(strides, [&](Term stride) {
    return llvm::all_of(strides, [&](Term outer) {
      return isSubset(terms.hostVariables(stride), terms.hostVariables(outer));
    });
  });
  if (ofRow == strides.end() || !column->has(OnCoordinates))
    return terms.truth(true);
  for (const Term reached : {column, terms.add(column, -1)})
    if (const Term width = hostBoundOf(terms, reached, index.when))
      return terms.atMost(width, *ofRow);
  return terms.truth(true);
}

bool growsWithBlock(Term value) {
  return llvm::any_of(summandsOf(unwrapped(value)), [](Term part) {
    return part->kind == Kind::Product && part->has(OnBlock) && !part->has(OnData) &&
           !part->has(OnCounter);
  });
}

} // namespace cudalint
