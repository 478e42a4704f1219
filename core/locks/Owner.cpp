#include "lockscope/locks/Owner.h"

#include <atomic>

namespace lockscope {

Owner::Owner()
{
    static std::atomic<qint64> last = 0;
    m_id = ++last;
}

} // namespace lockscope
