<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="solid" tilewidth="16" tileheight="16" tilecount="16" columns="16">
 <image source="../art/solid.png" width="256" height="16"/>
 <tile id="0"><properties><property name="rock" type="bool" value="true"/></properties></tile>
 <tile id="1"><properties><property name="rock" type="bool" value="true"/></properties><objectgroup><object id="1" x="0" y="0"><polygon points="16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="2"><properties><property name="rock" type="bool" value="true"/></properties><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="3"><properties><property name="rock" type="bool" value="true"/></properties><objectgroup><object id="1" x="0" y="0"><polygon points="16,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="4"><properties><property name="rock" type="bool" value="true"/></properties><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="5"><properties><property name="rock" type="bool" value="true"/></properties><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="6"><properties><property name="rock" type="bool" value="true"/></properties><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="7"><properties><property name="plank" type="bool" value="true"/></properties><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,4 0,4"/></object></objectgroup></tile>
 <tile id="8"><properties><property name="spikes" type="bool" value="true"/></properties><objectgroup><object id="1" x="0" y="0"><polygon points="0,9 16,9 16,16 0,16"/></object></objectgroup></tile>
</tileset>
