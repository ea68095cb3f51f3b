// The host knows what it has just stored in an element, whichever element that is.
#include "../check.cuh"

struct Slot {
  bool isOnHost;
  int *value;
};

void open(Slot *slots, int which, bool isOnHost) {
  slots[which].isOnHost = isOnHost;
  CHECK(cudaMalloc(&slots[which].value, sizeof(int)));
}

void right(Slot *slots, int which) {
  open(slots, which, false);
  if (slots[which].isOnHost) *slots[which].value = 0;
}

void wrong(Slot *slots, int which) {
  open(slots, which, true);
  if (slots[which].isOnHost) *slots[which].value = 0; // expect: device-pointer-on-host error
}
