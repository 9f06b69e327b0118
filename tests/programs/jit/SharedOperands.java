// Each value here is used twice by the next. A walk that follows every use takes time that doubles
// with each line.
public class SharedOperands {
  static int countThresholds(int[] values) {
    int count = 0;
    for (int i = 0; i < values.length; i++) {
      int value = values[i];
      if (value > 28) count++;
      if (value > 30) count++;
      if (value > 32) count++;
      if (value > 34) count++;
      if (value > 36) count++;
      if (value > 38) count++;
      if (value > 40) count++;
      if (value > 42) count++;
      if (value > 44) count++;
      if (value > 46) count++;
      if (value > 48) count++;
      if (value > 50) count++;
      if (value > 52) count++;
      if (value > 54) count++;
      if (value > 56) count++;
      if (value > 58) count++;
      if (value > 60) count++;
      if (value > 62) count++;
      if (value > 64) count++;
      if (value > 66) count++;
      if (value > 68) count++;
      if (value > 70) count++;
      if (value > 72) count++;
    }
    return count;
  }

  static void keepLast(int[] values, int[] last, int a, int b) {
    a += b; b += a; a += b; b += a; a += b; b += a;
    a += b; b += a; a += b; b += a; a += b; b += a;
    a += b; b += a; a += b; b += a; a += b; b += a;
    a += b; b += a; a += b; b += a; a += b; b += a;
    a += b; b += a; a += b; b += a; a += b; b += a;
    a += b; b += a; a += b; b += a; a += b; b += a;
    a += b; b += a; a += b; b += a; a += b; b += a;
    a += b; b += a; a += b; b += a; a += b; b += a;
    a += b; b += a; a += b; b += a; a += b; b += a;
    a += b; b += a; a += b; b += a; a += b; b += a;
    for (int i = 0; i < values.length; i++) {
      last[b] = values[i];
    }
  }

  public static void main(String[] args) {
    int[] values = new int[200];
    for (int i = 0; i < values.length; i++) {
      values[i] = i * 37 % 100;
    }
    int[] last = new int[1];
    int total = 0;
    for (int call = 0; call < 500; call++) {
      total += countThresholds(values);
      keepLast(values, last, 0, 0);
    }
    System.out.println(total + " " + last[0]);
  }
}
