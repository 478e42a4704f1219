#include "lockscope/locks/LockFactory.h"

#include "lockscope/base/text/Escaping.h"

namespace lockscope {

LockFactory::LockFactory(const LockClient& client, const LockName& prefix, QHash<QString, LockPreset> presets)
    : m_client(&client)
    , m_prefix(prefix.bytes())
    , m_presets(std::move(presets))
{
}

Lock LockFactory::lock(const LockName& name, LockKind kind) const
{
    return m_client->lock(m_prefix + name.bytes(), kind);
}

Result<Lock> LockFactory::fromPreset(QAnyStringView preset, const LockName& name) const
{
    const auto found = m_presets.find(preset.toString());
    if (found == m_presets.end())
        return fail(ErrorCode::InvalidInput,
                    Tr::tr("There is no lock preset “%1”.").arg(escaped(preset.toString().toUtf8())));
    auto made = lock(found->prefix + name.bytes(), found->kind);
    made.setDefaults({.wait = found->wait, .lease = found->lease});
    return made;
}

} // namespace lockscope
