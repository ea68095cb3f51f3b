// A pointer that a loop sets to the distance between two others does not just move on.
cudaError_t clearRest(char *first, char *second, char *copy, int times, bool isFirst) {
  char *at = copy;
  for (int turn = 0; turn < times; ++turn) {
    char *from = isFirst ? first : second;
    at = copy - (long)from + (long)(turn > 2 ? first : copy);
    copy[turn] = *at;
  }
  return cudaMemset(at, 0, 1);
}
