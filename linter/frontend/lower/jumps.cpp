// Loops, `switch` and `goto` all become labeled blocks that are left by a jump.
#include "frontend/lower/body_lowering.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {

using llvm::dyn_cast;

Node BodyLowering::jump(Label *label) {
  if (!label)
    return step(Op::Unknown);
  label->isUsed = true;
  return with(label->id, step(Op::Jump));
}

Node BodyLowering::labeled(const Label &label, Node body) {
  return label.isUsed ? with(label.id, step(Op::Labeled, std::move(body))) : std::move(body);
}

Node BodyLowering::loop(const clang::Stmt *source, Node test, Node prologue,
                        const clang::Stmt *body, const clang::Expr *advance) {
  Label out = newLabel();
  Label next = newLabel();
  const llvm::SaveAndRestore enclosing(exits, {&out, &next});
  Node iteration = step(Op::Scope, std::move(prologue), statement(body));
  iteration = labeled(next, std::move(iteration));
  Node after = statement(advance);
  if (const auto *testedLast = dyn_cast<clang::DoStmt>(source)) {
    bool repeats = true;
    if (!testedLast->getCond()->isValueDependent() &&
        testedLast->getCond()->EvaluateAsBooleanCondition(repeats, ast) && !repeats)
      return labeled(out, std::move(iteration));
    after = step(Op::If, convert(value(testedLast->getCond()), boolType), step(Op::Nothing),
                 jump(&out));
  }
  Node repeated = make(Op::Loop, voidType, placeOf(source), convert(std::move(test), boolType),
                       std::move(iteration), std::move(after));
  return labeled(out, std::move(repeated));
}

Node BodyLowering::switching(const clang::SwitchStmt *source) {
  Label out = newLabel();
  out.isUsed = true;
  const llvm::SaveAndRestore enclosing(exits, {&out, exits.next});
  Node start = statement(source->getInit());
  Node dispatch = with(out.id, make(Op::Switch, voidType, placeOf(source),
                                    condition(source->getConditionVariable(), source->getCond())));
  std::vector<const clang::Stmt *> statements{source->getBody()};
  if (const auto *compound = dyn_cast<clang::CompoundStmt>(source->getBody()))
    statements.assign(compound->body_begin(), compound->body_end());

  // Each case ends the labeled block that holds the dispatch and all earlier cases.
  std::vector<std::pair<Label, Node>> sections;
  clang::SourceLocation reached = source->getBody()->getBeginLoc();
  for (const clang::Stmt *current : statements) {
    if (!sections.empty() && !llvm::isa<clang::AttributedStmt>(current))
      addLostStatements(reached, current->getBeginLoc(), sections.back().second);
    reached = current->getEndLoc();
    if (llvm::isa<clang::SwitchCase>(current))
      sections.emplace_back(Label{newLabel().id, true}, step(Op::Sequence));
    while (const auto *entry = dyn_cast<clang::SwitchCase>(current)) {
      const int64_t label = sections.back().first.id;
      if (const auto *range = dyn_cast<clang::CaseStmt>(entry))
        dispatch.operands.push_back(
            with(label, step(Op::Case, constant(range->getLHS()),
                             constant(range->getRHS() ? range->getRHS() : range->getLHS()))));
      else
        dispatch.integer = label;
      current = entry->getSubStmt();
    }
    if (!sections.empty())
      sections.back().second.operands.push_back(statement(current));
  }
  Node result = std::move(dispatch);
  for (auto &[label, section] : sections)
    result = step(Op::Sequence, labeled(label, std::move(result)), std::move(section));
  return step(Op::Scope, std::move(start), labeled(out, std::move(result)));
}

Node BodyLowering::block(const clang::CompoundStmt *source) {
  struct Section {
    const clang::LabelDecl *name;
    Label forward;
    Label back;
    Node steps;
  };
  std::deque<Section> sections;
  for (const clang::Stmt *current : source->body())
    if (const auto *target = dyn_cast<clang::LabelStmt>(current)) {
      sections.push_back({target->getDecl(), newLabel(), newLabel(), step(Op::Sequence)});
      gotoLabels[target->getDecl()] = &sections.back().forward;
    }

  const llvm::SaveAndRestore inBlock(endOfScope, source->getRBracLoc());
  Node result = step(Op::Sequence);
  Node *steps = &result;
  auto next = sections.begin();
  clang::SourceLocation reached = source->getLBracLoc();
  for (const clang::Stmt *current : source->body()) {
    const auto *attributed = dyn_cast<clang::AttributedStmt>(current);
    addLostStatements(std::exchange(reached, current->getEndLoc()),
                      (attributed ? attributed->getSubStmt() : current)->getBeginLoc(), *steps);
    if (llvm::isa<clang::LabelStmt>(current)) {
      gotoLabels[next->name] = &next->back;
      steps = &(next++)->steps;
    }
    steps->operands.push_back(statement(current));
  }
  addLostStatements(reached, source->getRBracLoc(), *steps);
  // A jump forward leaves all that came before its label. A jump back repeats the label's section.
  for (Section &section : sections) {
    gotoLabels.erase(section.name);
    if (section.back.isUsed) {
      if (&section != &sections.back() && function)
        function->hasErrors = true;
      Label out = newLabel();
      section.steps.operands.push_back(jump(&out));
      section.steps =
          labeled(out, make(Op::Loop, voidType, builder.place(section.name->getLocation()),
                            integer(1, boolType), labeled(section.back, std::move(section.steps)),
                            step(Op::Nothing)));
    }
    result =
        step(Op::Sequence, labeled(section.forward, std::move(result)), std::move(section.steps));
  }
  return result;
}

Node BodyLowering::jumpTo(const clang::GotoStmt *source) {
  if (Label *label = gotoLabels.lookup(source->getLabel()))
    return jump(label);
  if (function)
    function->hasErrors = true;
  return unseen(Reason::UnmodelledCode, voidType, placeOf(source));
}

} // namespace cudalint
