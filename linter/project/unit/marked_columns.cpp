#include "project/unit/marked_columns.h"

#include "model/byte_order_mark.h"

namespace cudalint {

void discountByteOrderMarks(const Module &module, UnitResult &result) {
  for (const SourceFile &file : module.files) {
    if (!llvm::StringRef(file.text).starts_with(byteOrderMark))
      continue;
    const auto discount = [&](Location &at) {
      if (at.path != file.path || at.line != 1 || at.column <= byteOrderMark.size())
        return;
      at.column -= byteOrderMark.size();
      at.endColumn -= at.endLine == 1 ? byteOrderMark.size() : 0;
    };
    for (Finding &finding : result.findings) {
      discount(finding.location);
      for (Note &note : finding.notes)
        discount(note.location);
      for (Fix &fix : finding.fixes)
        for (Edit &edit : fix.edits)
          discount(edit.location);
    }
    for (LaunchCoverage &record : result.coverage.launches) {
      discount(record.kernel);
      discount(record.launch);
      for (Gap &gap : record.gaps)
        discount(gap.location);
    }
    for (Gap &gap : result.coverage.hostGaps)
      discount(gap.location);
    for (Limit &limit : result.coverage.limits) {
      discount(limit.location);
      discount(limit.site);
    }
  }
}

} // namespace cudalint
