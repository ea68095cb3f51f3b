void repeatFew(float *out, int copies);
void repeatAny(float *out, int copies);

void forward(float *out, bool isFused, int copies) {
  repeatFew(out, isFused ? 3 : 1);
  repeatAny(out, copies);
}
