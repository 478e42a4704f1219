#include "common/ServerOptions.h"

namespace lockscope::app {

ServerOptions::ServerOptions(CLI::App& parser)
{
    addText(parser, "--url", m_url,
            Tr::tr("The server: redis://[user:password@]host[:port][/db]. REDISCLI_AUTH can hold the password."))
        ->type_name("URL");
}

Result<redis::Server> ServerOptions::server() const
{
    auto server = m_url ? redis::Server::fromUrl(QString::fromStdString(*m_url)) : redis::Server();
    if (server && server->password.isEmpty())
        server->password = qgetenv("REDISCLI_AUTH");
    return server;
}

} // namespace lockscope::app
