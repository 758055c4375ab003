// Debian's Android headers lack this one. A value is a standard << 16, a transfer function << 22 and a range << 27.
#pragma once

enum ADataSpace {
  ADATASPACE_UNKNOWN = 0,
  ADATASPACE_SRGB_LINEAR = 1 << 16 | 1 << 22 | 1 << 27,
  ADATASPACE_SRGB = 1 << 16 | 2 << 22 | 1 << 27,
  ADATASPACE_SCRGB_LINEAR = 1 << 16 | 1 << 22 | 3 << 27,
  ADATASPACE_SCRGB = 1 << 16 | 2 << 22 | 3 << 27,
  ADATASPACE_BT709 = 1 << 16 | 3 << 22 | 2 << 27,
  ADATASPACE_BT2020 = 6 << 16 | 3 << 22 | 1 << 27,
  ADATASPACE_BT2020_PQ = 6 << 16 | 7 << 22 | 1 << 27,
  ADATASPACE_BT2020_HLG = 6 << 16 | 8 << 22 | 1 << 27,
  ADATASPACE_DISPLAY_P3 = 10 << 16 | 2 << 22 | 1 << 27,
  ADATASPACE_DCI_P3 = 10 << 16 | 5 << 22 | 1 << 27,
  ADATASPACE_ADOBE_RGB = 11 << 16 | 4 << 22 | 1 << 27
};
