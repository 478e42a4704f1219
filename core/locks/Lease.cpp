#include "lockscope/locks/Lease.h"

#include "lockscope/locks/engine/Tenure.h"

namespace lockscope {

Lease::Lease()
    : Lease(engine::Tenure::none(), std::nullopt, false)
{
}

Lease::Lease(std::shared_ptr<engine::Tenure> tenure, std::optional<qint64> token, bool waited)
    : m_tenure(std::move(tenure))
    , m_token(token.value_or(0))
    , m_hasToken(token.has_value())
    , m_waited(waited)
{
}

TimePoint Lease::validUntil() const
{
    return m_tenure->validUntil();
}

std::stop_token Lease::lostToken() const
{
    return m_tenure->lostToken();
}

} // namespace lockscope
