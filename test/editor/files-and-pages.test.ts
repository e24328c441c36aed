// These run in one window, in this order. The last needs one in which no link was saved yet.
import './transfer.suite';
import './pages-and-model.suite';
