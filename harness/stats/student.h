/* Student's t distribution, from Boost.Math. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

double student_quantile(double degrees_of_freedom, double probability);

#ifdef __cplusplus
}
#endif
