// Memory is never forked at a branch. Each object keeps its writes in order, each with the
// condition under which it happened, and a load chooses among them. So a join costs nothing, a copy
// is one entry, and trying something out is undone by dropping entries.
#pragma once

#include "analysis/trace/pointers.h"
#include "analysis/trace/trace.h"

namespace cudalint {

class Memory {
public:
  /// Who reads, and under which condition.
  struct Reader {
    Term when = nullptr;
    bool isDevice = false;
  };

  Memory(Terms &terms, Trace &trace);

  Object *create(Space space, llvm::StringRef name, Place origin);
  Term nullPointer() const { return terms.address(null); }
  /// A value of which nothing is known. On the host, an unknown pointer gets an object of its own.
  Term unknown(Role role, uint64_t function, llvm::ArrayRef<Term> operands, const Type *type,
               llvm::StringRef name = "", unsigned traits = 0);
  /// A number that no other unknown function has.
  unsigned serial() { return ++lastSerial; }

  Term load(Object &object, Term offset, const Type *type, Reader reader);
  void record(Object &object, Write write);
  /// Visits the pointers and statuses that an object may still hold.
  void forEachHeldValue(const Object &object, llvm::function_ref<void(Term)> visit) const;

  size_t mark() const { return journal.size(); }
  /// Visits the writes since `mark`, the latest first.
  void forEachWriteSince(size_t mark,
                         llvm::function_ref<void(Object &, const Write &)> visit) const;
  void rollBack(size_t mark);
  /// Makes the writes since `mark` safe from being rolled back.
  void commit(size_t mark) { journal.resize(mark); }

  /// The global variables that have been named so far.
  struct Globals {
    std::vector<Object *> objects;
    bool mayExportedBeChanged = false; ///< Code in another file has run.
    bool mayAnyBeChanged = false;      ///< Code that was lost to an error has run.
  } globals;

private:
  Term loadVersion(Object &object, size_t version, Term offset, const Type *type, Reader reader);
  Term covers(const Write &write, Term offset, const Type *type, bool &isExact);
  Term valueOf(const Write &write, Object &object, Term offset, const Type *type, Reader reader);
  Term unwritten(Object &object, Term offset, const Type *type, Reader reader);
  Term unknownAt(Object &object, Role role, uint64_t serial, Term offset, const Type *type,
                 Reader reader);
  Term zero(const Type *type);

  Terms &terms;
  Trace &trace;
  Object *null;
  Object *unset;
  unsigned firstTerm = terms.count();
  unsigned lastSerial = 0;
  std::vector<Object *> journal;
  llvm::DenseMap<Term, Object *> outsideObjects;
};

} // namespace cudalint
