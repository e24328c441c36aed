import { inspect } from 'node:util';
import { Protocol } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  ErrorCode,
  isJSONRPCRequest,
  type ServerNotification,
  type ServerRequest,
  type Result,
} from '@modelcontextprotocol/sdk/types.js';
import { LibraryError } from '../../library/errors';
import { errorReply, type Request } from '../json-rpc';
import { InvalidParams } from '../tools/service';
import { type Caller, methods } from './methods';

/** Unlike the SDK's `McpError`, it leaves its message as written. */
class ProtocolError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/**
 * The SDK's `Server` would add a JSON Schema compiler to every start, for requests that Snipwell
 * never makes, and it answers bad parameters as internal errors. So this builds on its base class.
 */
export class Session extends Protocol<ServerRequest, ServerNotification, Result> {
  private reply?: (line: string) => void;

  /** The SDK's own transports drop or exit on bad input, so it gets only whole requests. */
  private readonly wire: Transport = {
    start: () => Promise.resolve(),
    close: () => Promise.resolve(),
    send: (message) => Promise.resolve(this.reply?.(JSON.stringify(message))),
  };
  private readonly connected = this.connect(this.wire);

  constructor(caller: Caller) {
    super();
    this.fallbackRequestHandler = async (request) => {
      const method = Object.hasOwn(methods, request.method) ? methods[request.method] : undefined;
      if (!method) throw new ProtocolError(ErrorCode.MethodNotFound, 'Method not found.');
      try {
        return await method(request, caller);
      } catch (error) {
        throw explain(error, caller);
      }
    };
  }

  /** Gives the reply as one line. Ask again only once it has come. */
  async answer({ id, method, params }: Request): Promise<string> {
    const request = { jsonrpc: '2.0', id, method, params };
    if (!isJSONRPCRequest(request)) {
      return errorReply(id, ErrorCode.InvalidParams, '"params" and its "_meta" must be objects.');
    }
    await this.connected;
    return new Promise((resolve) => {
      this.reply = resolve;
      this.wire.onmessage?.(request);
    });
  }

  // Snipwell asks nothing of clients and offers no tasks, so there are no capabilities to check.
  protected assertCapabilityForMethod(): void {}
  protected assertNotificationCapability(): void {}
  protected assertRequestHandlerCapability(): void {}
  protected assertTaskCapability(): void {}
  protected assertTaskHandlerCapability(): void {}
}

function explain(error: unknown, { log }: Caller): ProtocolError {
  if (error instanceof InvalidParams)
    return new ProtocolError(ErrorCode.InvalidParams, error.message);
  if (error instanceof LibraryError)
    return new ProtocolError(ErrorCode.InternalError, error.message);
  // An unforeseen message might quote what agents must not see.
  log(`A request failed. ${inspect(error)}`);
  return new ProtocolError(ErrorCode.InternalError, 'Snipwell failed. Its log has the cause.');
}
