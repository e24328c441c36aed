// The least of each vendor's streaming API that its app accepts: where a request lists its tools,
// and the events that call one or say something.

function anthropicMessage(block, delta, stop_reason) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: 'msg_1', type: 'message', role: 'assistant', model: 'm', content: [] };
  return [
    { type: 'message_start', message: { ...message, usage } },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage },
    { type: 'message_stop' },
  ];
}

const anthropic = {
  path: /\/v1\/messages(\?|$)/,
  tools: (request) => request.tools ?? [],
  call: ({ name }, input) =>
    anthropicMessage(
      { type: 'tool_use', id: 'toolu_1', name, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(input) },
      'tool_use',
    ),
  say: (text) =>
    anthropicMessage({ type: 'text', text: '' }, { type: 'text_delta', text }, 'end_turn'),
};

function openAiResponse(item) {
  return [
    { type: 'response.created', response: { id: 'resp_1' } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: 'resp_1' } },
  ];
}

const openAiResponses = {
  path: /\/responses$/,
  tools: (request) =>
    (request.tools ?? []).flatMap(
      (tool) => tool.tools?.map(({ name }) => ({ name, namespace: tool.name })) ?? tool,
    ),
  call: ({ name, namespace }, input) =>
    openAiResponse({
      type: 'function_call',
      call_id: 'call_1',
      name,
      namespace,
      arguments: JSON.stringify(input),
    }),
  say: (text) =>
    openAiResponse({
      type: 'message',
      role: 'assistant',
      content: [{ type: 'output_text', text }],
    }),
};

function chatCompletion(delta, finish_reason) {
  const choices = [{ index: 0, delta: { role: 'assistant', ...delta }, finish_reason }];
  return [{ id: 'chat_1', object: 'chat.completion.chunk', created: 0, model: 'm', choices }];
}

const openAiChat = {
  path: /\/chat\/completions$/,
  tools: (request) => (request.tools ?? []).map((tool) => tool.function ?? {}),
  call: ({ name }, input) => {
    const called = { name, arguments: JSON.stringify(input) };
    const tool_calls = [{ index: 0, id: 'call_1', type: 'function', function: called }];
    return chatCompletion({ tool_calls }, 'tool_calls');
  },
  say: (content) => chatCompletion({ content }, 'stop'),
};

function geminiContent(part) {
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
}

const gemini = {
  path: /:streamGenerateContent/,
  tools: (request) => (request.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []),
  call: ({ name }, args) => geminiContent({ functionCall: { name, args } }),
  say: (text) => geminiContent({ text }),
};

export const dialects = [anthropic, openAiResponses, openAiChat, gemini];
