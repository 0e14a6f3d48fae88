#include "plugin/clients.h"

const struct odds::host_clients gcc_clients = {};

void clients_register(const char *)
{
}
