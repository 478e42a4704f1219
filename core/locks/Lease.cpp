#include "lockscope/locks/Lease.h"

#include "lockscope/locks/engine/LeaseState.h"

namespace lockscope {

Lease::Lease()
    : Lease(engine::LeaseState::lost(), 0, {}, false)
{
}

Lease::Lease(std::shared_ptr<engine::LeaseState> state, qint64 request, std::vector<FencingToken> tokens, bool waited)
    : m_state(std::move(state))
    , m_tokens(tokens.empty() ? nullptr : std::make_shared<const std::vector<FencingToken>>(std::move(tokens)))
    , m_request(request)
    , m_waited(waited ? 1 : 0)
{
}

std::optional<qint64> Lease::token() const
{
    return m_tokens ? std::optional(m_tokens->front().value) : std::nullopt;
}

std::optional<qint64> Lease::token(const LockName& member) const
{
    for (const auto& [name, value] : tokens()) {
        if (name == member.bytes())
            return value;
    }
    return std::nullopt;
}

std::vector<FencingToken> Lease::tokens() const
{
    return m_tokens ? *m_tokens : std::vector<FencingToken>();
}

TimePoint Lease::validUntil() const
{
    return m_state->validUntil();
}

std::stop_token Lease::lostToken() const
{
    return m_state->lostToken();
}

bool Lease::isLost() const
{
    return m_state->isLost();
}

std::optional<Error> Lease::lossCause() const
{
    return m_state->lossCause();
}

} // namespace lockscope
