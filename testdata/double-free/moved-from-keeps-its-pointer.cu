#include <cuda_runtime.h>

struct Forgetful {
  Forgetful(Forgetful &&other) : values(other.values) {}
  ~Forgetful() { cudaFree(values); } // expect: double-free warning
  float *values;
};

struct Careful {
  Careful(Careful &&other) : values(other.values) { other.values = nullptr; }
  ~Careful() { cudaFree(values); }
  float *values;
};

struct Borrower {
  Borrower(const Borrower &other) : values(other.values), isOwner(false) {}
  ~Borrower() {
    if (isOwner) cudaFree(values);
  }
  float *values;
  bool isOwner;
};

struct Counted {
  Counted(const Counted &other) : values(other.values), users(other.users) { ++*users; }
  ~Counted() {
    if (--*users == 0) cudaFree(values);
  }
  float *values;
  int *users;
};
