extends Logger
## Collects the messages of errors and warnings from any thread. Logger requires Godot 4.5.

var _messages = []
var _mutex = Mutex.new()


## Unregisters the logger and returns the collected messages.
func stop():
	OS.remove_logger(self)
	return _messages


func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
	_mutex.lock()
	_messages.append(code + rationale)
	_mutex.unlock()
