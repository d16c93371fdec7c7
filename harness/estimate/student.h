/* Student's t and the chi-squared distribution, from Boost.Math. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

double student_quantile(double degrees_of_freedom, double probability);
double chi_squared_quantile(double degrees_of_freedom, double probability);

#ifdef __cplusplus
}
#endif
