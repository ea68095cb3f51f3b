#include "analysis/models/ptx_syntax.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

llvm::StringRef takeWord(llvm::StringRef &text) {
  const llvm::StringRef word = text.take_until(
      [](char letter) { return llvm::isSpace(letter) || letter == '{' || letter == '['; });
  text = text.drop_front(word.size()).ltrim();
  return word;
}

/// Skips what may stand before an instruction.
llvm::StringRef fromInstructionOn(llvm::StringRef statement) {
  while (true) {
    statement = statement.ltrim(" \t\r\n{}");
    llvm::StringRef rest = statement;
    if (statement.starts_with("//"))
      statement = statement.split('\n').second;
    else if (takeWord(rest).ends_with(":"))
      statement = rest;
    else
      return statement;
  }
}

void splitOperands(llvm::StringRef text, PtxInstruction &instruction) {
  while (!text.empty()) {
    int depth = 0;
    const llvm::StringRef operand = text.take_until([&](char letter) {
      depth += static_cast<int>(letter == '{' || letter == '[') -
               static_cast<int>(letter == '}' || letter == ']');
      return letter == ',' && depth <= 0;
    });
    instruction.operands.push_back(operand.trim());
    text = text.substr(operand.size() + 1);
  }
}

} // namespace

unsigned PtxInstruction::bytes() const {
  unsigned count = 1;
  unsigned bits = 0;
  for (const llvm::StringRef word : llvm::drop_begin(words)) {
    unsigned number = 0;
    if (word.drop_while(llvm::isAlpha).getAsInteger(10, number) || number > 128)
      continue;
    if (word.front() == 'v')
      count = number;
    else if (llvm::StringRef("bsuf").contains(word.front()))
      bits = number;
  }
  return count * bits / 8;
}

std::vector<PtxInstruction> parsePtx(llvm::StringRef text) {
  std::vector<PtxInstruction> instructions;
  for (const llvm::StringRef whole : llvm::split(text, ';')) {
    llvm::StringRef statement = fromInstructionOn(whole).rtrim();
    if (statement.empty() || statement.starts_with("."))
      continue;
    PtxInstruction &made = instructions.emplace_back();
    if (statement.consume_front("@"))
      made.predicate = takeWord(statement);
    takeWord(statement).split(made.words, '.');
    splitOperands(statement, made);
  }
  return instructions;
}

} // namespace cudalint
