#include "estimate/student.h"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/students_t.hpp>

namespace math = boost::math;
using in_doubles = math::policies::policy<math::policies::promote_double<false>>;

double student_quantile(double degrees_of_freedom, double probability)
{
    return quantile(math::students_t_distribution<double, in_doubles>(degrees_of_freedom),
                    probability);
}

double chi_squared_quantile(double degrees_of_freedom, double probability)
{
    return quantile(math::chi_squared_distribution<double, in_doubles>(degrees_of_freedom),
                    probability);
}
