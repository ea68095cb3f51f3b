#include "fixes/overflows.h"

#include "fixes/advice.h"
#include "fixes/fixes.h"
#include "fixes/index_bound.h"
#include "fixes/input_check.h"
#include "fixes/source_text.h"
#include "model/walk.h"

namespace cudalint {
namespace {

using Overflows = std::vector<Failure<Overflow>>;

Precondition fitsIn(const Type &type, std::string value, std::string complaint) {
  return {std::move(value), Precondition::Relation::AtMost, Range::ofType(32, type.isSigned).high,
          std::move(complaint)};
}

/// One fix of the cures of all the overflows. Nothing if any has none.
std::optional<Fix>
cureAll(llvm::ArrayRef<Failure<Overflow>> overflows,
        llvm::function_ref<std::optional<Fix>(const Failure<Overflow> &)> cureOf) {
  Fix all;
  for (const Failure<Overflow> &overflow : overflows) {
    const std::optional<Fix> fix = cureOf(overflow);
    if (!fix)
      return std::nullopt;
    all.title = all.title.empty() ? fix->title : all.title;
    addNew(fix->edits, all.edits);
  }
  return all;
}

std::optional<Fix> checkFix(const InputChecks &checks, const Event &site,
                            const Statement &statement, const Precondition &condition) {
  std::optional<Edits> edits = checks.insert(site, statement, condition);
  if (!edits)
    return std::nullopt;
  return Fix{"Refuse sizes that overflow", /*isSafe=*/false, std::move(*edits)};
}

/// A check is no cure where the source's own values overflow: it would always fail.
std::optional<Fix> checkIndexFix(const Analysis &analysis, const InputChecks &checks,
                                 const Failure<Overflow> &overflow) {
  const Launch &launch = overflow.launch();
  const std::optional<LaunchText> source = LaunchText::of(analysis.program, launch);
  if (!source || overflow.witness().inputs.empty())
    return std::nullopt;
  const std::optional<std::string> bound =
      boundOfIndex(*overflow.index, launch, *source, wideTypeAt(analysis.module(), launch));
  if (!bound)
    return std::nullopt;
  return checkFix(checks, launch, source->statement,
                  fitsIn(*overflow.index->type, *bound,
                         overflow.kernel().name + ": too much data for a 32-bit index"));
}

std::optional<Fix> checkSizeFix(const Analysis &analysis, const InputChecks &checks,
                                const Failure<Overflow> &overflow) {
  const NarrowIndex &size = *overflow.index;
  const Function &function = *size.stack->callee;
  const std::optional<Statement> statement =
      statementStartingWith(analysis.program, function, size.place);
  if (!statement || overflow.witness().inputs.empty())
    return std::nullopt;
  std::optional<Expression> product;
  forEachNode(function.body, [&](const Node &node) {
    if (node.op == Op::Multiply && node.place == size.place && operatorOf(node, "*"))
      product = repeatable(analysis.program, node);
  });
  if (!product || product->binding != Expression::Binding::Product)
    return std::nullopt;
  return checkFix(checks, size, *statement,
                  fitsIn(*size.type, wideProduct(*product, wideTypeAt(analysis.module(), size)),
                         "the size does not fit in 32 bits"));
}

/// A count of bytes is a `size_t`. Any other size keeps its sign, as PyTorch's shapes need.
llvm::StringRef wideTypeOfSize(const Module &module, const NarrowIndex &size) {
  const llvm::StringRef before = textBefore(size.place).rtrim();
  llvm::StringRef behind = llvm::StringRef(size.place.file->text).substr(size.place.end).ltrim();
  const bool isArgument = before.ends_with(",") || before.ends_with("(");
  return isArgument && behind.consume_front("*") && behind.ltrim().starts_with("sizeof")
             ? "size_t"
             : wideTypeAt(module, size);
}

} // namespace

void offerSizeFixes(const Analysis &analysis, FailureGroups<Failure<Overflow>> &overflows) {
  if (overflows.groups.empty())
    return;
  const InputChecks checks(analysis);
  for (auto &[draft, sizes] : overflows.groups)
    draft.fix(cureAll(sizes, [&](const Failure<Overflow> &overflow) -> std::optional<Fix> {
      const NarrowIndex &size = *overflow.index;
      if (!size.place)
        return std::nullopt;
      std::optional<Fix> widened = widenSizeFix(size, wideTypeOfSize(analysis.module(), size));
      return widened ? std::move(widened) : checkSizeFix(analysis, checks, overflow);
    }));
}

void offerIndexFixes(const Analysis &analysis, FailureGroups<Overflows> &overflows) {
  if (overflows.groups.empty())
    return;
  const InputChecks checks(analysis);
  for (auto &[draft, runs] : overflows.groups) {
    Overflows all;
    for (const Overflows &run : runs)
      llvm::append_range(all, run);
    const llvm::StringRef wideType = wideTypeAt(analysis.module(), *all.front().index);
    const auto widen = [&](const Failure<Overflow> &overflow) {
      return widenIndexFix(*overflow.launch().run, *overflow.index, wideType);
    };
    std::optional<Fix> fix = cureAll(all, widen);
    if (!fix)
      fix = cureAll(all, [&](const Failure<Overflow> &overflow) {
        return checkIndexFix(analysis, checks, overflow);
      });
    // The expression that is reported is still worth its cure.
    draft.fix(fix ? fix : widen(all.front()));
  }
}

} // namespace cudalint
