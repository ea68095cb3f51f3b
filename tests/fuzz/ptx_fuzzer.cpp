#include "analysis/models/ptx_syntax.h"
#include "fuzz/fuzz.h"

namespace cudalint {

void fuzz(llvm::StringRef bytes) {
  const auto isInOneStatement = [&](llvm::StringRef part) {
    return part.empty() ||
           (bytes.begin() <= part.begin() && part.end() <= bytes.end() && !part.contains(';'));
  };
  const std::vector<PtxInstruction> instructions = parsePtx(bytes);
  require(instructions.size() <= bytes.count(';') + 1, "a statement is at most one instruction");
  for (const PtxInstruction &instruction : instructions) {
    require(!instruction.words.empty(), "an instruction has a name");
    require(isInOneStatement(instruction.predicate) &&
                llvm::all_of(instruction.words, isInOneStatement) &&
                llvm::all_of(instruction.operands, isInOneStatement),
            "each part lies in one statement of the text");
    require(instruction.bytes() <= 128 * 128 / 8, "a move is at most 128 elements of 128 bits");
  }
}

} // namespace cudalint
