// The compiler splits an access to a member of a packed record, but not one through a pointer.
struct __attribute__((packed)) Record {
  char tag;
  int value;
  int2 pair;
  short list[2];
};
#pragma pack(push, 2)
struct Halfway {
  short tag;
  double value;
};
#pragma pack(pop)
struct OneMember {
  char tag;
  int value __attribute__((packed));
  int aligned;
};

template <class T> static T *allocated() {
  T *made;
  cudaMalloc(&made, 32 * sizeof(T));
  return made;
}

namespace by_name {
__global__ void touch(Record *records, Halfway *halves, OneMember *ones) {
  Record &own = records[threadIdx.x];
  own.value = own.list[1] + own.pair.y;
  own.value += ones[threadIdx.x].value;
  const int2 pair = own.pair;
  own.pair = pair;
  ++halves[threadIdx.x].value;
}
void run() { touch<<<1, 32>>>(allocated<Record>(), allocated<Halfway>(), allocated<OneMember>()); }
} // namespace by_name

namespace by_pointer {
__global__ void touch(Record *records) {
  int *value = &records[threadIdx.x].value;
  *value = 1; // expect: misaligned-access error
}
void run() { touch<<<1, 32>>>(allocated<Record>()); }
} // namespace by_pointer

namespace record_at_an_odd_address {
__global__ void touch(char *bytes) {
  reinterpret_cast<Halfway *>(bytes + 1)->value = 1; // expect: misaligned-access error
}
void run() { touch<<<1, 1>>>(allocated<char>()); }
} // namespace record_at_an_odd_address
