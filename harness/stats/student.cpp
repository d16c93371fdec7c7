#include "stats/student.h"

#include <boost/math/distributions/students_t.hpp>

double student_quantile(double degrees_of_freedom, double probability)
{
    namespace math = boost::math;
    using in_doubles = math::policies::policy<math::policies::promote_double<false>>;
    return quantile(math::students_t_distribution<double, in_doubles>(degrees_of_freedom),
                    probability);
}
